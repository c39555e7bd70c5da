// The day of a game, from the tags of its PDN.

import { tagValue, type Tag } from "./pdn-tags.js";

/** The earliest and latest day that a possibly incomplete date can mean, as `YYYY-MM-DD`. */
export interface DayRange {
  readonly first: string;
  readonly last: string;
}

const MONTHS = "jan feb m(?:ar|aa|rt) apr m(?:ay|ei) jun jul aug sep o[ck]t nov dec"
  .split(" ")
  .map((start) => new RegExp(`\\b${start}`, "i"));

/** A month or day of 0 is unknown. */
function rangeOf(year: string, month: number, day: number): DayRange | undefined {
  if (year === "0000" || month > 12 || day > 31) return undefined;
  const lastDay = new Date(Date.UTC(Number(year), month || 12, 0)).getUTCDate();
  const text = (...parts: number[]): string =>
    [year, ...parts.map((part) => String(part).padStart(2, "0"))].join("-");
  return { first: text(month || 1, day || 1), last: text(month || 12, day || lastDay) };
}

function parseDate(date = ""): DayRange | undefined {
  const text = date.replace(/\?+/g, "0");
  const [, year, month = 0, day = 0] =
    /^(\d{4})(?:[./-](\d\d?)(?:[./-](\d\d?)(?!\d)|$)|$)/.exec(text) ??
    /^(\d{4})(\d\d)(\d\d)$/.exec(text) ??
    [];
  if (year !== undefined) return rangeOf(year, Number(month), Number(day));

  const [, one, other, lastYear] = /^(\d\d?)[./-](\d\d?)[./-](\d{4})\b/.exec(text) ?? [];
  if (lastYear !== undefined) {
    // The day and the month may come in either order.
    const [low, high] = [
      Math.min(Number(one), Number(other)),
      Math.max(Number(one), Number(other)),
    ];
    const early = low === 0 ? rangeOf(lastYear, 0, 0) : rangeOf(lastYear, low, high);
    const late = (low > 0 && rangeOf(lastYear, high, low)) || early;
    return early && late && { first: early.first, last: late.last };
  }

  const named = MONTHS.findIndex((name) => name.test(text)) + 1;
  const [, namedDay = 0, namedYear] = /^\D*(?:(\d\d?)\D+)?(\d{4})$/.exec(text) ?? [];
  return named > 0 && namedYear !== undefined
    ? rangeOf(namedYear, named, Number(namedDay))
    : undefined;
}

/** Reads the Date tag if it gives an exact day, and else UTCDate, the only date in a lidraughts study. */
export function daysOf(tags: readonly Tag[]): DayRange | undefined {
  const local = parseDate(tagValue(tags, "Date"));
  if (local !== undefined && local.first === local.last) return local;
  return parseDate(tagValue(tags, "UTCDate")) ?? local;
}

/** Returns the game's day as `YYYY-MM-DD`, or `null` if the tags give no exact day. */
export function exactDayOf(tags: readonly Tag[]): string | null {
  const days = daysOf(tags);
  return days !== undefined && days.first === days.last ? days.first : null;
}
