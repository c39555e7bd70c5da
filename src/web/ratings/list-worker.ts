import { fitList, type RatingInput, type RatingList } from "../../results/rating-list.js";

export default function fit(input: RatingInput): RatingList {
  return fitList(input).list;
}
