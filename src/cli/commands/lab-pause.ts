import { actionCommand } from "../lab/to-lab.js";

export const command = actionCommand("pause", "stop playing it, and keep its place in the queue");
