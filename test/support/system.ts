export const WINDOWS = process.platform === "win32";

/** `what` is something that Linux and macOS have, such as "signals". */
export function skipOnWindows(context, what) {
  if (WINDOWS) context.skip(`some tests need ${what}, which Windows lacks`);
}
