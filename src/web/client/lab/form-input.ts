// What the user has entered in the form for a new test. It is kept after Back and after a reload.

import { useState } from "preact/hooks";
import { historyEntry, useEntryState } from "../browser/history-entry.js";
import { isRecord } from "../browser/storage.js";
import type { Draft } from "./draft.js";

export interface FormInput {
  /** Either the form's fields, or the text of a run file. */
  readonly draft: Draft | string;
  readonly priority: string;
  /** Whether the test brings weights. The file itself cannot be kept through a reload. */
  readonly hasWeights: boolean;
  /** The lab queues at most one test for this key, so it is safe to submit again after a lost answer. */
  readonly key: string;
}

/** The chosen file of weights for each history entry. */
const chosenWeights = new Map<string, File | undefined>();

/** `crypto.randomUUID` is missing on a lab that is reached by plain HTTP. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function isFormInput(value: unknown): value is FormInput {
  if (!isRecord(value)) return false;
  const { draft, priority, key } = value;
  const hasFields = isRecord(draft) && [draft["engines"], draft["stages"]].every(Array.isArray);
  return (
    (hasFields || typeof draft === "string") &&
    [priority, key].every((own) => typeof own === "string")
  );
}

interface Form extends FormInput {
  readonly weights: File | undefined;
  readonly change: (changes: Partial<FormInput>) => void;
  readonly chooseWeights: (file: File | undefined) => void;
}

/** `initial` applies until the first change. */
export function useFormInput(initial: Pick<FormInput, "draft" | "hasWeights">): Form {
  const [firstKey] = useState(newKey);
  const [input = { ...initial, priority: "0", key: firstKey }, setInput] = useEntryState(
    "new-test",
    isFormInput,
  );
  const entry = historyEntry();
  const change: Form["change"] = (changes) => setInput({ ...input, ...changes });
  const chooseWeights: Form["chooseWeights"] = (file) => {
    chosenWeights.set(entry, file);
    change({ hasWeights: initial.hasWeights || file !== undefined });
  };
  return { ...input, weights: chosenWeights.get(entry), change, chooseWeights };
}
