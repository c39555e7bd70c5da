import { actionCommand } from "../lab/to-lab.js";

export const command = actionCommand("cancel", "end it for good; its games are kept");
