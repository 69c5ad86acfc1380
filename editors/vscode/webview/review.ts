// The review's page. The server has escaped the log's text, and the page's policy lets no markup load or run.
import type { Review } from "./message";
import { follow, html, main, open } from "./page";

let drawn = "";

follow<Review>((review) => {
  if (drawn === (drawn = JSON.stringify(review))) {
    return;
  }
  main.innerHTML = review.html;
  const places = new Map(review.places.map(({ text, location }) => [text, location]));
  main.querySelectorAll("code").forEach((code) => {
    const location = places.get(code.textContent);
    if (location) {
      const link = html("button", "place", code.textContent);
      link.addEventListener("click", () => open(location));
      code.replaceWith(link);
    }
  });
});
