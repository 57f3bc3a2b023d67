// The sentences that the table's scripts show, in the page's language.

export const words = document.getElementById("words").dataset;
