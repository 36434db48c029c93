# This image has never been built: no Docker engine was at hand.
#
#   docker build -t perevorot .
#   docker run --rm perevorot demo
#   docker run --rm -it -v perevorot:/data perevorot init https://forum.example.org/viewtopic.php?id=12
#   docker run -d --name perevorot --restart on-failure:3 -v perevorot:/data perevorot
#   docker exec perevorot perevorot status
#
# For the spectators' page, set listen = "0.0.0.0:8080" under [web] and add -p 127.0.0.1:8080:8080.

FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /built

# Root certificates and time zones are inside the binary.
FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin perevorot \
    && install -d -o perevorot -g perevorot /data
COPY --from=build /built/bin/perevorot /usr/local/bin/perevorot
USER perevorot
WORKDIR /data
VOLUME /data
ENTRYPOINT ["perevorot"]
CMD ["run"]
