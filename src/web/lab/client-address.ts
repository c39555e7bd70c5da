import { isIP, isIPv4 } from "node:net";

/** Reads `192.0.2.1` or `2001:db8::1`, with any quotes, brackets, port and zone. */
function addressIn(written: string): string | undefined {
  const bare = written.trim().replaceAll('"', "");
  const host = /^\[(.*)\]/.exec(bare)?.[1] ?? bare;
  return [host, host.replace(/:\d+$/, "")]
    .map((address) => address.replace(/%.*/, ""))
    .find((address) => isIP(address) !== 0);
}

function groupsOf(address: string): number[] {
  // `URL` normalises the address, and converts an embedded IPv4 part to hexadecimal.
  const [head = [], tail = []] = new URL(`http://[${address}]`).hostname
    .slice(1, -1)
    .split("::")
    .map((half) => half.split(":").filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => "0");
  return [...head, ...zeros, ...tail].map((group) => Number.parseInt(group, 16));
}

/**
 * Normalises a client's IP address, or returns `undefined` if it is invalid. An IPv6 client can use
 * any address in its /64 network, so that network counts as one client.
 */
export function clientAt(written: string): string | undefined {
  const address = addressIn(written);
  if (address === undefined || isIPv4(address)) return address;
  const groups = groupsOf(address);
  const holdsIPv4 = groups.slice(0, 6).join() === "0,0,0,0,0,65535";
  if (holdsIPv4)
    return groups
      .slice(6)
      .flatMap((group) => [group >> 8, group & 255])
      .join(".");
  const network = groups.slice(0, 4).map((group) => group.toString(16));
  return `${network.join(":")}::/64`;
}
