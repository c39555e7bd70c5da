import { orderCommand } from "../lab/to-lab.js";

export const command = orderCommand("cancel", "end it for good; its games are kept");
