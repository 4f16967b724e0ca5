// On paper nothing can be unfolded, so all is unfolded for printing, and folded again after.

let openedForPrint = [];

addEventListener("beforeprint", () => {
  // Opening a fold may build further folds.
  for (let closed; (closed = all("main details:not([open], .stays-folded)")).length;) {
    closed.forEach(unfold);
    openedForPrint.push(...closed);
  }
});

addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
  openedForPrint = [];
});
