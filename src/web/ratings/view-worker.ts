// The thread that computes the Ratings page. With thousands of players, that takes seconds.

export { ratingsView as default } from "./ratings-view.js";
