import { describe, expect, test } from "vitest";
import { anchorsOf, brokenLinks, brokenMentions, unreachableFiles } from "./links.js";
import { readFile, repositoryFiles } from "./markdown.js";

describe("this repository", () => {
  const repository = (context) => ({ files: repositoryFiles(context), read: readFile });

  test("every link and image in a Markdown file leads somewhere", (context) => {
    expect(brokenLinks(repository(context))).toEqual([]);
  });

  test("every page and image of the manual can be reached from the README", (context) => {
    expect(unreachableFiles(repository(context))).toEqual([]);
  });

  test("every page that the source mentions exists", (context) => {
    const sources = repositoryFiles(context)
      .filter((file) => /^(src|scripts|test|engines|\.ci|\.github)\//.test(file))
      // The examples below are broken on purpose.
      .filter((file) => !/\.(md|bin)$/.test(file) && file !== "test/docs/links.test.ts");
    expect(sources).toContain("src/cli/main.ts");
    expect(brokenMentions(sources, repository(context))).toEqual([]);
  });
});

describe("a repository with mistakes", () => {
  const texts = {
    "README.md": [
      "# Top",
      "[good](docs/a.md#some-flags) [folder](docs/) [far](https://example.org/x.md) [up](#top)",
      "`[code](none.md)` [a `wrapped`",
      "link](docs/A.md) ![picture](docs/none.png)",
      "```",
      "[block](docs/island.md)",
      "```",
      '<img src="gone.png">',
      "[reference]: docs/a.md#comment",
    ].join("\n"),
    "docs/a.md": "## Some flags\n[b](deep/b.md) [top](#top)\n```sh\n# comment\n```",
    "docs/deep/b.md": "[back](../../README.md#top)",
    "docs/island.md": "[itself](island.md)",
    "src/a.ts": "// See docs/a.md.\n// See `docs/old.md` and docs/a.md#other.",
  };
  const repository = { files: Object.keys(texts), read: (file) => texts[file] };

  test("has its broken links named", () => {
    expect(brokenLinks(repository)).toEqual([
      "README.md:4: docs/A.md: no such file",
      "README.md:4: docs/none.png: no such file",
      "README.md:8: gone.png: no such file",
      "README.md:9: docs/a.md#comment: no such heading",
      "docs/a.md:2: #top: no such heading",
    ]);
  });

  test("has its unreachable page named", () => {
    expect(unreachableFiles(repository)).toEqual(["docs/island.md"]);
  });

  test("has its stale mentions named", () => {
    expect(brokenMentions(["src/a.ts"], repository)).toEqual([
      "src/a.ts:2: docs/old.md: no such file",
      "src/a.ts:2: docs/a.md#other: no such heading",
    ]);
  });
});

test.each([
  ["# What's new, in 0.2?", ["whats-new-in-02"]],
  ["## `--min-moves` & `min_moves`", ["--min-moves--min_moves"]],
  ["### A [link](x.md) and _stress_", ["a-link-and-stress"]],
  ["# TD(λ)", ["tdλ"]],
  ["# Flags\n## Flags\n### Flags", ["flags", "flags-1", "flags-2"]],
])("the anchors of %j are %j", (text, anchors) => {
  expect(anchorsOf(text)).toEqual(anchors);
});
