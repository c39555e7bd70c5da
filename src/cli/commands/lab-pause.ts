import { orderCommand } from "../lab/to-lab.js";

export const command = orderCommand("pause", "stop playing it, and keep its place in the queue");
