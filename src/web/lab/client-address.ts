import { isIP, isIPv4 } from "node:net";
import {
  convertIPv4BinaryToString,
  convertIPv6BinaryToString,
  convertIPv6ToBinary,
  isIPv4MappedIPv6,
} from "hono/utils/ipaddr";

/** Reads `192.0.2.1` or `2001:db8::1`, with any quotes, brackets, port and zone. */
function addressIn(written: string): string | undefined {
  const bare = written.trim().replaceAll('"', "");
  const host = /^\[(.*)\]/.exec(bare)?.[1] ?? bare;
  return [host, host.replace(/:\d+$/, "")]
    .map((address) => address.replace(/%.*/, ""))
    .find((address) => isIP(address) !== 0);
}

/**
 * Normalises a client's IP address, or returns `undefined` if it is invalid. An IPv6 client can use
 * any address in its /64 network, so that network counts as one client.
 */
export function clientAt(written: string): string | undefined {
  const address = addressIn(written);
  if (address === undefined || isIPv4(address)) return address;
  const bits = convertIPv6ToBinary(address);
  if (isIPv4MappedIPv6(bits)) return convertIPv4BinaryToString(BigInt.asUintN(32, bits));
  return `${convertIPv6BinaryToString((bits >> 64n) << 64n)}/64`;
}
