import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decoderFor } from "../../src/input/encoding.js";

const game = (name) => `[White "${name}"]\n1. 32-28 19-23 *\n`;

function decoded(bytes, pieceBytes, encoding) {
  const decode = decoderFor(encoding);
  let text = "";
  for (let start = 0; start < bytes.length; start += pieceBytes)
    text += decode(bytes.subarray(start, start + pieceBytes));
  return text + decode(undefined);
}

test.for([
  ["utf-8", "René Иванов"],
  ["windows-1252", "René N’Diaye"],
  ["windows-1251", "Иванов"],
  ["cp866", "Иванов"],
])("%s is recognised after a long stretch of ASCII, wherever a piece ends", ([encoding, name]) => {
  const plain = game("Jan").repeat(10_000);
  const text = plain + game(name) + game("Jan");
  const bytes = iconv.encode(text, encoding);
  const firstAccent = bytes.findIndex((byte) => byte > 127);
  for (const pieceBytes of [4096, firstAccent + 1, bytes.length])
    expect(decoded(bytes, pieceBytes).slice(plain.length)).toBe(text.slice(plain.length));
});

test.for(["utf-16le", "utf-16be"])("%s is recognised by its byte-order mark", (encoding) => {
  expect(decoded(iconv.encode(`\ufeff${game("Jan")}`, encoding), 6)).toBe(game("Jan"));
});

test("a named encoding is taken as it is", () => {
  expect(decoded(iconv.encode(game("Łoś"), "cp1250"), 5, "windows-1250")).toBe(game("Łoś"));
});

test.for([
  ["latin1", [0x4e, 0x92], "N’"],
  ["x-mac-cyrillic", [0x88, 0xe2], "Ив"],
  ["cp866", [0x88, 0xa2, 0x1a], "Ив"],
])("the label %s means what the Encoding Standard says", ([label, bytes, text]) => {
  expect(decoded(Buffer.from(bytes), 1, label)).toBe(text);
});

test("text comes out before the end of a long file", () => {
  const text = game("René").repeat(5000);
  expect(decoderFor()(Buffer.from(text)).length).toBe(text.length);
});
