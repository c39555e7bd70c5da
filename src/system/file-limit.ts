// The browser also uses this file, so it must not import any module of Node.

/** The size limit for a weights file, and for any other file that is read into memory at once. */
export const MAX_FILE_BYTES = 256 * 1024 * 1024;
