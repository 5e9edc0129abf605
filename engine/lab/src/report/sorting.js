for (const header of document.querySelectorAll("th")) {
  let direction = 1;
  header.onclick = () => {
    direction = -direction;
    const body = header.closest("table").tBodies[0];
    const compare = (one, other) =>
      (one.dataset.number ?? -Infinity) - (other.dataset.number ?? -Infinity) ||
      other.textContent.localeCompare(one.textContent);
    const cell = (row) => row.cells[header.cellIndex];
    body.append(...[...body.rows].sort((one, other) => direction * compare(cell(one), cell(other))));
  };
}
