//! The style and the script that every page carries, so that it needs nothing else.

pub const STYLE: &str = r#"
:root{color-scheme:light dark;--paper:light-dark(#f4f1ea,#17181c);--card:light-dark(#fff,#22242a);
--ink:light-dark(#22201c,#e8e6e1);--faint:light-dark(#666055,#a3a29e);--line:light-dark(#dcd6c8,#3a3d45);
--accent:light-dark(#8f2d20,#f2a08f)}
*{box-sizing:border-box}
body{margin:0;background:var(--paper);color:var(--ink);font:1rem/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
header,main{max-width:46rem;margin:auto;padding:.75rem}
html{scroll-padding-top:4.5rem}
header{position:sticky;top:0;background:var(--paper);font-size:.9rem;display:flex;flex-wrap:wrap;gap:.25rem .8rem;border-bottom:1px solid var(--line)}
header a,.post-byline a{text-decoration:none}
.brand{margin-right:auto;font-weight:700}
h1{font-size:1.35rem;margin:.25rem 0 .75rem}h3,h5{font-size:1.05rem;margin:0}
a{color:var(--accent)}small,.posthead{color:var(--faint);font-size:.85rem}
:focus-visible{outline:2px solid var(--accent);outline-offset:2px}
.skip:not(:focus){position:absolute;left:-99rem}
.card{background:var(--card);border:1px solid var(--line);border-radius:.5rem;padding:.6rem .8rem;margin:0 0 .6rem}
.post{--tint:light-dark(hsl(var(--hue) 55% 30%),hsl(var(--hue) 60% 74%));border-left:4px solid var(--tint)}
.own{margin-left:1.25rem}.private{border:1px dashed var(--accent)}.private p{margin:0;font-weight:600;white-space:pre-line}
.posthead{display:flex;flex-wrap:wrap;gap:0 .75rem;align-items:baseline;margin-bottom:.2rem}
.posthead a{color:inherit}.post-byline a{color:var(--tint);font-size:1rem;font-weight:700}
.quotebox,.codebox{border-left:3px solid var(--line);padding-left:.6rem;margin:.3rem 0;color:var(--faint)}
blockquote,pre{margin:0;overflow-x:auto}
.paging:not([hidden]),.main-menu{display:flex;gap:1rem;margin:.75rem 0}
#unread b{background:var(--accent);color:var(--paper);border-radius:1rem;padding:0 .45rem}
label{display:block;margin:.75rem 0;font-weight:600}
label input,textarea{display:block;width:100%;margin-top:.25rem;padding:.6rem;font:400 1rem/1.4 system-ui,sans-serif;
color:inherit;background:var(--card);border:1px solid var(--faint);border-radius:.5rem}
button{font:inherit;font-weight:600;padding:.6rem 1.2rem;border:0;border-radius:.5rem;cursor:pointer;
background:var(--accent);color:var(--paper)}
table{width:100%}td{padding:.3rem}.td3{white-space:nowrap}.pm_new{font-weight:700}
.hints{display:flex;flex-wrap:wrap;gap:.4rem;margin:.6rem 0}
.hints button{padding:.5rem .8rem;font-size:.95rem;border:1px solid;border-radius:2rem;background:var(--card);color:var(--accent)}
.error-list{color:var(--accent);font-weight:600}
@media (max-width:26rem){#welcome{display:none}}
@media (hover:none){.keys{display:none}}
"#;

/// Adds new posts in place, across pages, and leaves the reply box alone.
pub const SCRIPT: &str = r#"
addEventListener('keydown', event => {
  if (event.key == 'Enter' && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});
const posts = document.getElementById('posts');
async function follow(address) {
  let pause = 1000;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), 'text/html');
    const root = document.documentElement, wasAtEnd = root.scrollHeight - scrollY - innerHeight < 120;
    const height = root.scrollHeight;
    for (const fresh of page.querySelectorAll('.post, .live')) {
      const shown = document.getElementById(fresh.id);
      if (!shown) posts.append(fresh);
      else if (shown.innerHTML != fresh.innerHTML) shown.innerHTML = fresh.innerHTML;
    }
    if (wasAtEnd && root.scrollHeight != height) scrollTo(0, root.scrollHeight);
    const next = page.querySelector('[rel=next]');
    if (next) [address, pause] = [next.getAttribute('href'), 0];
  } catch { pause = 5000; }
  setTimeout(follow, pause, address);
}
if (posts?.dataset.follow) follow(posts.dataset.follow);
"#;
