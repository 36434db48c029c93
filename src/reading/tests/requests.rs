//! Every post in `tests/requests`.

use crate::lab::requests;

#[test]
fn requests_are_read_as_labelled() {
    let (all, mut wrong) = (requests::all(), Vec::new());
    assert!(all.len() > 1000, "the request files are missing");
    for request in all {
        let reading = request.reading();
        let is_missed = reading == "talk" || reading.starts_with("ask");
        let is_known = request.shortfall.is_some_and(|known| known == reading || known == "missed" && is_missed);
        if !request.is_right(&reading) && !is_known {
            wrong.push(format!("[{}] {} => {reading}, not {}", request.setting, request.text, request.labels));
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
}
