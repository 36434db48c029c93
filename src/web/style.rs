//! The style that every page carries, so that each file is whole by itself.

pub const STYLE: &str = r#"
:root{color-scheme:light dark;--paper:#f5f1e8;--panel:#fffdf9;--ink:#24211c;--faint:#655f54;--line:#ddd5c4;
--accent:#962f20;--felt:#1f4f45;--gold:#e3b23c;--money:#c9961f;--shade:32%;--wash:94%}
@media (prefers-color-scheme:dark){:root{--paper:#15171a;--panel:#202327;--ink:#e9e6df;--faint:#a8a59d;
--line:#373b42;--accent:#f2a08f;--felt:#153a33;--money:#d9aa3a;--shade:74%;--wash:19%}}
*{box-sizing:border-box}
body{margin:0;background:var(--paper);color:var(--ink);font:1rem/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
header,main,footer{max-width:54rem;margin:auto;padding:.75rem 1rem}
header{display:flex;flex-wrap:wrap;align-items:baseline;justify-content:space-between;border-bottom:1px solid var(--line)}
footer,.note{color:var(--faint);font-size:.875rem}
.brand,h1,h2{font-family:Georgia,"Noto Serif",serif;font-weight:700;line-height:1.2}
.brand{font-size:1.2rem}h1{font-size:1.9rem;margin:.6rem 0 .4rem}h2{font-size:1.3rem;margin:1.8rem 0 .6rem}
h3{font-size:1rem;margin:0}p{margin:.3rem 0}ul,ol{list-style:none;margin:0;padding:0}
a{color:var(--accent)}a.post{font-size:.875rem;white-space:nowrap}
nav a{display:inline-block;padding:.5rem 0;margin-left:1.1rem;font-weight:600;text-decoration:none}
nav a[aria-current]{color:inherit;box-shadow:0 2px var(--accent)}
:focus-visible{outline:3px solid var(--accent);outline-offset:2px}
.skip{position:absolute;padding:.5rem;background:var(--panel)}.skip:not(:focus){left:-99rem}
.panel{background:var(--panel);border:1px solid var(--line);border-radius:.7rem;padding:.7rem 1rem;margin:0 0 .6rem}
.head{display:flex;flex-wrap:wrap;gap:0 .6rem;align-items:baseline;justify-content:space-between}
.badge{padding:.05rem .5rem;border:1px solid;border-radius:1rem;color:var(--faint);font-size:.8rem;white-space:nowrap}
.bluff{background:var(--accent);color:var(--panel);border:0;font-weight:700}
.seat-0{--hue:212}.seat-1{--hue:18}.seat-2{--hue:152}.seat-3{--hue:286}.seat-4{--hue:338}.seat-5{--hue:186}
.name{color:hsl(var(--hue) 62% var(--shade));font-weight:700}
.names .name{margin-right:.5rem}.name.out{color:var(--faint);font-weight:400;text-decoration:line-through}
.games{display:grid;gap:0 .6rem;grid-template-columns:repeat(auto-fill,minmax(min(20rem,100%),1fr))}
.games a{font-size:1.1rem;font-weight:700}.games .due{display:block;color:var(--faint);font-size:.875rem}
.archive{display:flex;flex-wrap:wrap;gap:.5rem 1.2rem}
.felt{margin-top:.9rem;padding:1rem;border-radius:1.2rem;background:var(--felt);box-shadow:inset 0 0 3rem #0005}
.state{margin-bottom:.9rem;color:#f4f1e6;text-align:center}.state strong{font-size:1.15rem}.state .due{display:block}
.seats{display:flex;flex-wrap:wrap;gap:.7rem;justify-content:center}
.seat{flex:0 1 11.9rem;min-width:0;padding:.55rem .7rem;border-radius:.8rem;background:var(--panel)}
.seat .head{flex-direction:column;align-items:start;min-height:2.7rem;justify-content:start}
.lit{box-shadow:0 0 0 3px var(--gold)}.mark{color:var(--faint);font-size:.8rem}.lit .mark{color:inherit;font-weight:600}
.hand{display:grid;grid-template-columns:1fr 1fr;gap:.4rem;margin:.25rem 0 .45rem}
.duke{--role:288}.assassin{--role:250}.captain{--role:204}.contessa{--role:352}.ambassador{--role:96}
.card,.chip{color:hsl(var(--role) 50% var(--shade));background:hsl(var(--role) 36% var(--wash))}
.card{display:flex;flex-direction:column;align-items:center;justify-content:center;min-width:0;aspect-ratio:5/7;
border:2px solid;border-radius:.5rem;font-size:.7rem;font-weight:700;line-height:1.3;letter-spacing:-.02em;white-space:nowrap}
.card svg{width:55%;margin-bottom:.3rem;fill:none;stroke:currentColor;stroke-width:1.4;stroke-linejoin:round;stroke-linecap:round}
.card small{font-size:.9em;font-weight:400}.lost{border:1px dashed;background:none}.lost svg{opacity:.55}
.back{border-color:#6d2419;box-shadow:inset 0 0 0 3px #ecd9b0;background:repeating-linear-gradient(45deg,#fff2 0 1px,#0000 1px 9px),
repeating-linear-gradient(-45deg,#fff2 0 1px,#0000 1px 9px),#8a2e20}
.purse{display:flex;flex-wrap:wrap;align-items:center;font-size:.875rem}.coins{display:flex}.coins:not(:empty){margin-right:.9rem}
.coins i{width:1rem;height:1rem;margin-right:-.55rem;border:1px solid #8a6410;border-radius:50%;background:var(--gold)}
.chart{display:block;font-size:.8rem}.who,.lives{fill:hsl(var(--hue) 62% var(--shade));font-weight:700}
.money{fill:var(--money)}.sum{font-size:.7rem}.tick,.sum{fill:var(--faint);text-anchor:middle}figcaption{margin-top:.5rem}
summary{padding:.3rem 0;color:var(--accent);font-size:.875rem;cursor:pointer}
.scroll{overflow-x:auto}table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums;overflow-wrap:normal}
th,td{padding:.4rem .5rem;text-align:right}td{white-space:nowrap}th:first-child{padding-left:0;text-align:left}
thead th{color:var(--faint);font-size:.8rem;vertical-align:bottom}tbody tr{border-top:1px solid var(--line)}
.ranked tbody th{overflow-wrap:anywhere}.ranked tbody tr{counter-increment:place}.ranked td:first-of-type{font-weight:700}
.ranked tbody th::before{content:counter(place) ".\a0";color:var(--faint);font-weight:400}
.hands{display:flex;flex-wrap:wrap;gap:.25rem 1rem;margin:.3rem 0 .5rem;font-size:.875rem}
.chip{padding:.1rem .4rem;border-radius:.3rem;font-size:.8rem;white-space:nowrap}
.deed{padding-left:.6rem;border-left:3px solid hsl(var(--hue) 62% var(--shade))}
@media (max-width:30rem){header,main,footer{padding:.6rem .7rem}.felt{padding:.7rem .55rem}.seats{gap:.55rem}
.seat{flex-basis:calc(50% - .3rem);padding:.45rem .5rem}.card{font-size:.66rem}.card.ambassador:lang(en){font-size:.56rem}
.panel{padding:.6rem .7rem}th,td{padding:.4rem .3rem}
.ranked thead th+th span{display:inline-block;max-height:5rem;writing-mode:vertical-rl;rotate:180deg;text-align:left;line-height:1.1}}
"#;
