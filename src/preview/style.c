#include "preview/style.h"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long rule takes several lines */
static const char *const rules[] = {
    ":root{color-scheme:light dark;--page:#f3f2ef;--card:#fff;--ink:#1e2026;--faint:#646875;"
    "--line:#dcdbd6;--accent:#b84a00;--red:#d21f2b}",
    "@media(prefers-color-scheme:dark){:root{--page:#121318;--card:#24262f;--ink:#e9eaee;"
    "--faint:#a0a4b2;--line:#3a3d49;--accent:#ffa15c;--red:#ff6670}}",
    "body{max-width:1180px;margin:0 auto;padding:24px 20px 48px;background:var(--page);"
    "color:var(--ink);font:15px/1.45 system-ui,sans-serif}",
    "h1{margin:0;font-size:28px;overflow-wrap:anywhere}",
    "h2{margin:32px 0 10px;font-size:19px}",
    "h3{margin:0;font-size:17px;overflow-wrap:anywhere}",
    "h3 small,.hint,footer,figcaption{color:var(--faint);font-weight:400}",
    ".hint,footer,figcaption,details{font-size:13px}",
    "footer{margin-top:32px}",
    "a{color:var(--accent);text-decoration:none}",
    "nav{display:flex;flex-wrap:wrap;gap:2px 16px;margin-top:10px}",
    "figure{margin:0}",
    "code,pre,svg text{font-family:ui-monospace,Consolas,monospace}",
    "code{color:var(--ink);white-space:pre-wrap;overflow-wrap:anywhere}",
    "img,image,.strip{image-rendering:crisp-edges;image-rendering:pixelated}",
    "article,pre{margin:0 0 12px;padding:14px 16px;background:var(--card);"
    "border:1px solid var(--line);border-radius:10px}",
    "pre{font-size:13px;white-space:pre-wrap;overflow-wrap:anywhere}",
    "article.error,pre.error{border-left:5px solid var(--red)}",
    "article.warning,pre.warning{border-left:5px dashed var(--red)}",
    "article:target{outline:2px solid var(--accent)}",
    "article header{display:flex;flex-wrap:wrap;gap:6px "
    "14px;align-items:center;margin-bottom:12px}",
    ".facts,.legend{display:flex;flex-wrap:wrap;gap:6px;margin:0;padding:0;list-style:none;"
    "font-size:13px}",
    "h1+.facts{margin-top:8px}",
    ".facts li{padding:1px 9px;border:1px solid var(--line);border-radius:99px;color:var(--faint)}",
    ".facts .error,.facts "
    ".warning,.item.error,.item.warning{color:var(--red);border-color:var(--red)}",
    ".absent{margin:10px 0;padding:14px;border:2px dashed var(--line);border-radius:8px;"
    "color:var(--faint)}",
    ".show,.states{display:flex;flex-wrap:wrap;gap:16px 20px;align-items:flex-start}",
    ".loops{display:flex;max-width:100%;width:fit-content;border-radius:8px;overflow:hidden}",
    ".loops div{min-width:0;padding:10px}",
    ".loops img{display:block;max-width:100%;height:auto}",
    ".light{background:#d6d6de}",
    ".dark{background:#181821}",
    ".states figcaption{margin-top:4px}",
    ".states b,.map b{color:var(--ink)}",
    ".strip{display:flex;flex:1 1 max(300px,3*var(--w));flex-wrap:wrap;gap:8px "
    "4px;overflow-x:auto}",
    ".strip figure{width:var(--w);padding:2px;flex:none;text-align:center}",
    ".strip i{display:block;height:var(--h);background-size:calc(var(--columns)*var(--w)) auto;"
    "background-position:calc(var(--x)*var(--w)*-1) calc(var(--y)*var(--h)*-1);"
    "background-image:var(--light)}",
    ".strip i+i{background-image:var(--dark)}",
    ".strip .error{background:var(--red)}",
    ".strip .error figcaption,.strip .error code{color:var(--card);font-weight:700}",
    ".strip .warning{outline:2px dashed var(--red);outline-offset:-2px}",
    ".texels{--mark:#4cc9ff}",
    ".palette{--mark:#ffd23f}",
    ".free{--mark:#4ade80}",
    ".page-header{--mark:#c084fc}",
    ".map .error,.map .warning,.legend .error,.legend .warning{--mark:#ff2a38}",
    ".map{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(440px,100%),1fr));gap:4px "
    "8px}",
    ".map figure>svg{display:block;width:100%}",
    ".map .blank{fill:#181821}",
    ".map a rect{fill:var(--mark);fill-opacity:0;stroke:var(--mark);stroke-width:.45}",
    ".map .free rect{fill-opacity:.14;stroke-dasharray:2 1}",
    ".map .page-header rect{fill-opacity:1}",
    ".map .error rect{fill-opacity:.4;stroke-width:1}",
    ".map .warning rect{fill-opacity:.15;stroke-width:1;stroke-dasharray:2 1}",
    ".map a:hover rect{fill-opacity:.55}",
    ".map text{font-size:5px;fill:#fff;stroke:#000;stroke-width:1.1;paint-order:stroke;"
    "stroke-linejoin:round}",
    ".legend{gap:4px 16px}",
    ".legend li::before{content:'';display:inline-block;width:16px;height:10px;margin-right:6px;"
    "vertical-align:-2px;background:#181821;border:2px solid var(--mark,#181821)}",
    ".legend .other::before{background:#606060;border-color:#606060}",
    ".legend .error::before,.legend .page-header::before{background:var(--mark)}",
    ".legend .warning::before,.legend .free::before{border-style:dashed}",
    "details ul{margin:4px 0 8px}",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

void style_write(Buffer *html) {
    buffer_puts(html, "<style>\n");
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        buffer_printf(html, "%s\n", rules[i]);
    }
    buffer_puts(html, "</style>\n");
}
