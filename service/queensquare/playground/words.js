// English for lists and counts.

export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

export const counted = (count, noun) => `${count} ${noun}${Number(count) === 1 ? "" : "s"}`;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const placeOf = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

export const nameOf = ({ a, b }) => `(${a}, ${b})`;
