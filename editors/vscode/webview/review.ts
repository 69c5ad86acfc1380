// The page of a report: the review, a branch's changes or a record's history.
// The server has escaped the log's text, and the page's policy lets no markup load or run.
import type { Review } from "./message";
import { follow, html, main, open } from "./page";

let drawn = "";

follow((review: Review) => {
  if (drawn === (drawn = JSON.stringify(review))) {
    return;
  }
  main.innerHTML = review.html;
  const places = new Map(review.places.map(({ target, location }) => [target, location]));
  main.querySelectorAll("a").forEach((anchor) => {
    const location = places.get(decodeURIComponent(anchor.dataset.href ?? anchor.getAttribute("href") ?? ""));
    if (!location) {
      anchor.replaceWith(anchor.textContent);
      return;
    }
    const link = html("button", "place", anchor.textContent);
    link.addEventListener("click", () => open(location));
    anchor.replaceWith(link);
  });
});
