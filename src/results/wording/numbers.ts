// Formats numbers for people. A missing value is shown as a dash.

import { counted, whole } from "../../input/phrases.js";

export { counted, whole };

export const NONE = "-";

export function fixed(value: number | null, digits: number): string {
  return value === null ? NONE : value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

export function signed(value: number, digits = 1): string {
  const text = fixed(value, digits);
  return Number(text) > 0 ? `+${text}` : text;
}

/** Formats a percentage. It never rounds to 100% or 0% unless the value is exactly that. */
export function percent(part: number, all: number): string {
  if (all === 0) return NONE;
  const text = ((100 * part) / all).toFixed(1);
  if (text === "100.0" && part < all) return ">99.9%";
  return text === "0.0" && part > 0 ? "<0.1%" : `${text}%`;
}

export function millions(perSecond: number | null): string {
  return perSecond === null ? NONE : `${(perSecond / 1e6).toFixed(1)} M`;
}

export function size(bytes: number): string {
  if (bytes < 1e6) return `${whole(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

export function duration(seconds: number): string {
  if (seconds === 0) return "0 s";
  if (seconds < 0.001) return `${whole(seconds * 1e6)} µs`;
  if (seconds < 1) return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 6000) return `${whole(seconds / 60)} min`;
  return seconds < 172_800 ? `${(seconds / 3600).toFixed(1)} h` : `${whole(seconds / 86_400)} days`;
}

export function localTime(iso: string): string {
  const moment = new Date(iso);
  const shifted = new Date(moment.getTime() - 60_000 * moment.getTimezoneOffset());
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}
