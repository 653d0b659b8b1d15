// Files that the page writes.

// As in `posts/writers/text.py`: a spreadsheet would run a cell that begins like a formula.
const FORMULA = /^(\s*[=+\-@＝＋－＠']|[\t\r])/;

function csvCell(value) {
  if (typeof value === "number") return String(value);
  const text = value ?? "";
  return `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Without the byte-order mark, Excel reads UTF-8 as the system's code page.
function downloadCsv(name, rows) {
  download(name, "\ufeff" + rows.map((row) => row.map(csvCell).join(",") + "\r\n").join(""));
}
