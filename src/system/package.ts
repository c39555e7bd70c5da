import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function packageVersion(): string {
  const manifest: { version: string } = JSON.parse(
    readFileSync(packageFile("package.json"), "utf8"),
  );
  return manifest.version;
}
