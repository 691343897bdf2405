#pragma once

namespace thresher::gui {

inline constexpr const char* reportStyle = R"css(
:root { color-scheme: only light; --text: #1c2230; --muted: #5d6678; --line: #dde1e8; --soft: #f5f6f9; --accent: #2260d8; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 1240px; margin: 0 auto; padding: 40px 28px; background: #fff; color: var(--text);
       font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 4px; font-size: 30px; line-height: 1.2; }
h2 { margin: 44px 0 14px; padding-bottom: 6px; border-bottom: 1px solid var(--line); font-size: 20px; }
h3 { margin: 22px 0 8px; font-size: 15px; }
h2, h3, .legend, h2 + .remark { break-after: avoid; }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-top: 14px; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
.remark { margin: 6px 0; color: var(--muted); font-size: 13px; }
.notes { max-width: 78ch; margin: 8px 0; white-space: pre-wrap; }
header .notes { margin-top: 20px; font-size: 16px; }
.dot { width: 10px; height: 10px; margin-right: 6px; }
.ramp { width: 120px; height: 10px; margin: 0 6px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); gap: 8px; margin: 0; }
.tiles div { padding: 8px 12px; border-radius: 8px; background: var(--soft); break-inside: avoid; }
.tiles.results div { background: #e9f0fd; }
dt { color: var(--muted); font-size: 13px; }
dd { margin: 0; }
.tiles dd { font-size: 18px; font-weight: 600; font-variant-numeric: tabular-nums; }
.keys { columns: 2 420px; column-gap: 40px; margin: 0; font-size: 13px; }
.keys div { display: grid; grid-template-columns: 1fr 1fr; gap: 12px; padding: 3px 0; border-bottom: 1px solid var(--line);
            break-inside: avoid; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 6px 0; padding: 0; list-style: none; font-size: 13px; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 380px), 1fr)); gap: 12px; }
.media { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 12px; }
.media.wide { grid-template-columns: repeat(auto-fill, minmax(min(100%, 480px), 1fr)); }
figure { min-width: 0; margin: 0; padding: 10px; border: 1px solid var(--line); border-radius: 8px; break-inside: avoid; }
figure > svg, figure img { display: block; width: 100%; }
figure img { max-height: 420px; object-fit: contain; }
figure img.small { image-rendering: pixelated; }
figcaption { margin-bottom: 6px; font-size: 13px; font-weight: 600; }
pre { margin: 0; padding: 8px 10px; border-radius: 6px; background: var(--soft); font-size: 12.5px; white-space: pre-wrap; }
.scroll { margin-bottom: 12px; max-height: 80vh; overflow: auto; border: 1px solid var(--line); border-radius: 8px; }
table { min-width: 100%; border-collapse: separate; border-spacing: 0; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 10px; border-bottom: 1px solid var(--line); background: #fff; text-align: left; vertical-align: top;
         overflow-wrap: normal; }
td { white-space: nowrap; }
td.long { min-width: 32ch; white-space: normal; overflow-wrap: anywhere; }
#trials td.long { min-width: 90ch; }
#trials td:first-child { position: sticky; left: 0; }
@media screen { figure .scroll { max-height: 360px; } }
.sheet { max-height: none; }
.sheet table { width: 100%; table-layout: fixed; }
.sheet th, .sheet td { white-space: normal; overflow-wrap: anywhere; }
tr { break-inside: avoid; }
tbody tr:last-child > * { border-bottom: 0; }
thead th { position: sticky; top: 0; z-index: 1; background: var(--soft); }
tbody th { font-weight: 400; }
th button { all: unset; cursor: pointer; }
th button:focus-visible { outline: 2px solid var(--accent); }
th[aria-sort=ascending] button::after { content: " ▲"; font-size: 9px; }
th[aria-sort=descending] button::after { content: " ▼"; font-size: 9px; }
.number { text-align: right; }
.heading th { padding-top: 14px; font-weight: 700; }
td.differs { background: #fdf1d6; }
td.best { color: #14713d; font-weight: 700; }
td small { display: inline-block; margin-left: 8px; color: var(--muted); font-weight: 400; }
footer { margin-top: 48px; }
@page { margin: 14mm; }
@page sideways { size: landscape; }
@media print {
  body { max-width: none; padding: 0; font-size: 12px; }
  nav { display: none; }
  h2 { margin-top: 24px; }
  .charts { grid-template-columns: repeat(3, 1fr); gap: 6px; }
  figure { padding: 5px; }
  .media.wide { grid-template-columns: 1fr 1fr; }
  .media { grid-template-columns: repeat(4, 1fr); }
  .tiles { grid-template-columns: repeat(6, 1fr); }
  .tiles dd { font-size: 13px; }
  dt, .remark, .legend, .keys, figcaption, pre { font-size: 10px; }
  .keys { columns: 2; column-gap: 20px; }
  .keys div { grid-template-columns: 2fr 1fr; padding: 1px 0; }
  .scroll { max-height: none; overflow: visible; border: 0; }
  section:has(> .crowded) { page: sideways; }
  table { font-size: 8.5px; }
  .crowded table { font-size: 7px; }
  th, td { padding: 2px 4px; }
  th button { display: contents; }
  td .dot, th .dot { width: 6px; height: 6px; margin-right: 3px; }
  td.long, #trials td.long { min-width: 24ch; }
  thead th, #trials td:first-child { position: static; }
}
)css";

/// Sorts a table by the column whose title is pressed: numbers by value, then text, and empty cells last.
inline constexpr const char* reportScript = R"js(
for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => {
    const title = button.parentElement, body = title.closest("table").tBodies[0];
    const sign = title.ariaSort === "ascending" ? -1 : 1;
    for (const other of title.parentElement.cells) other.ariaSort = null;
    title.ariaSort = sign > 0 ? "ascending" : "descending";
    const keyed = [...body.rows].map(row => {
      const cell = row.cells[title.cellIndex], number = parseFloat(cell.dataset.value);
      return {row, number, text: cell.textContent, kind: !isNaN(number) ? 0 : cell.textContent ? 1 : 2};
    });
    keyed.sort((a, b) => a.kind - b.kind ||
                         sign * (a.kind ? a.text.localeCompare(b.text, undefined, {numeric: true}) : a.number - b.number));
    body.append(...keyed.map(one => one.row));
  });
}
)js";

} // namespace thresher::gui
