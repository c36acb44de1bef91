// The orders and difficulties that puzzles and worksheets come in.

const ORDERS = { least: 3, mostHard: 5, most: 12 };

export function offerOrders(select) {
  for (let n = ORDERS.least; n <= ORDERS.most; n++) select.add(new Option(`${n} × ${n}`, n));
}

// Offers `hard` only where the order has it. Gives the difficulty that then holds.
export function offerDifficulties(select, order, wanted) {
  const hard = select.querySelector('[value="hard"]');
  hard.disabled = order > ORDERS.mostHard;
  hard.textContent = hard.disabled
    ? `Hard (up to ${ORDERS.mostHard} × ${ORDERS.mostHard})`
    : "Hard";
  select.value = wanted === "hard" && !hard.disabled ? "hard" : "easy";
  return select.value;
}
