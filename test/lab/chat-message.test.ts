import { expect, test } from "vitest";
import { testLink } from "../../src/web/lab/chat-message.js";

test.each(["0.0.0.0", "[::]", "[0:0:0:0:0:0:0:0]"])(
  "the wildcard host %s gives no link",
  (host) => {
    expect(testLink(`http://${host}:8080`, 3)).toBeNull();
  },
);

test.each(["http://127.0.0.1:8080", "http://[::1]:8080", "https://lab.example.org"])(
  "%s gives a link to the test",
  (origin) => expect(testLink(origin, 3)).toBe(`${origin}/#/lab/3`),
);
