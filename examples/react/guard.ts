import { type ControllerEvent, createControllerMachine } from 'gloam/machines';

/** An ordinary xstate machine: the stock controller, with less patience. */
export const guardMachine = createControllerMachine({ investigateMs: 4000, searchMs: 3000, returnMs: 1000 });

export const STUN = { type: 'force', value: 'stunned', durationMs: 1500 } as const satisfies ControllerEvent;
