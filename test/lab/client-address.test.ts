import { expect, test } from "vitest";
import { clientAt } from "../../src/web/lab/client-address.js";

test.for([
  "192.0.2.1",
  " 192.0.2.1:51234",
  '"192.0.2.1:80"',
  "::ffff:192.0.2.1",
  "::ffff:192.0.2.1:51234",
  "[::FFFF:c000:201]:443",
])("%s is the client 192.0.2.1", (written) => {
  expect(clientAt(written)).toBe("192.0.2.1");
});

test.for([
  "2001:db8:0:7::1",
  "[2001:db8:0:7::1]",
  "[2001:db8:0:7::1]:51234",
  '"[2001:DB8:0:7::1]:80"',
  "2001:0db8:0000:0007:0000:0000:0000:0001",
  "2001:db8:0:7:a:b:c:d:51234",
  "2001:db8::7:a:b:c:d",
  "[2001:db8:0:7::1%eth0]:80",
])("%s is in the network 2001:db8:0:7::/64", (written) => {
  expect(clientAt(written)).toBe("2001:db8:0:7::/64");
});

test.for(["", "unknown", "_hidden", "unix:", "192.0.2:80", "[]:80"])(
  "%j is no address",
  (written) => {
    expect(clientAt(written)).toBeUndefined();
  },
);
