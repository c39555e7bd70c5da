// Edits the move that is shown: its place in the tree, its mark and its comment. Also edits
// the game's tags.

import type { VNode } from "preact";
import { sameName } from "../../../notation/pdn-tags.js";
import { markOf } from "../../replay/comments.js";
import { Field } from "../fields.js";
import { Button, Card, Facts } from "../parts.js";
import { moveLabel } from "../replay/cursor.js";
import { commentOf, glyphsWith, strengthOf, withComment, withTag } from "./annotations.js";
import { viewOf } from "./tree-view.js";
import { changed, makeMainLine, nodesAlong, promote, remove } from "./tree.js";
import type { Workbench } from "./work.js";

const MARKS = ["!!", "!", "!?", "?!", "?", "??"];
const EDITED_TAGS = ["White", "Black", "Event"];

export function TreeButtons({ bench }: { bench: Workbench }): VNode {
  const { now, show, undo, redo } = bench;
  const { path } = now();
  const inVariation = path.some(Boolean);
  return (
    <div class="tree-buttons">
      <Button enabled={inVariation} onClick={() => show(promote(now()))}>
        Promote
      </Button>
      <Button enabled={inVariation} onClick={() => show(makeMainLine(now()))}>
        Make main
      </Button>
      <Button enabled={path.length > 0} onClick={() => show(remove(now()))}>
        Delete move
      </Button>
      <Button enabled={undo !== undefined} onClick={() => undo?.()}>
        Undo
      </Button>
      <Button enabled={redo !== undefined} onClick={() => redo?.()}>
        Redo
      </Button>
    </div>
  );
}

export function Comments({ bench: { now, show } }: { bench: Workbench }): VNode {
  const place = now();
  const { tree, path } = place;
  const node = nodesAlong(place).at(-1);
  const strength = node && strengthOf(node);
  const title = node && `${moveLabel(viewOf(tree), path.length)} ${node.move.text}`;
  return (
    <Card title={title ?? "Before the first move"}>
      <div class="marks" role="group" aria-label="Marks">
        {MARKS.map((mark) => (
          <button
            disabled={node === undefined}
            aria-pressed={mark === strength}
            title={markOf(mark).meaning}
            onClick={() => {
              const glyphs = node && glyphsWith(node, mark === strength ? undefined : mark);
              show({ tree: changed(now(), { glyphs }), path });
            }}
          >
            {mark}
          </button>
        ))}
      </div>
      {node !== undefined && node.preface.length > 0 && (
        <textarea
          aria-label="Text before the move"
          value={node.preface.join(" ")}
          onInput={({ currentTarget: { value } }) =>
            show({ tree: changed(now(), { preface: [value] }), path }, "preface")
          }
        />
      )}
      <textarea
        aria-label="Comment"
        placeholder="Write a comment"
        value={commentOf(node ?? tree)}
        onInput={({ currentTarget: { value } }) =>
          show({ tree: withComment(now(), value), path }, "comment")
        }
      />
    </Card>
  );
}

export function Tags({ bench: { now, show } }: { bench: Workbench }): VNode {
  const { tags } = now().tree;
  const others = tags.filter(([name]) => !EDITED_TAGS.some((edited) => sameName(edited, name)));
  return (
    <Card title="Tags">
      <div class="fields">
        {EDITED_TAGS.map((name) => (
          <Field
            label={name}
            class={name === "Event" ? "whole" : undefined}
            value={tags.find(([other]) => sameName(other, name))?.[1] ?? ""}
            onInput={(value) => show({ ...now(), tree: withTag(now().tree, name, value) }, name)}
          />
        ))}
      </div>
      {others.length > 0 && <Facts rows={others} />}
    </Card>
  );
}
