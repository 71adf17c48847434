export {
  actorClock,
  cancelTimer,
  createTimerMemory,
  startTimer,
  type TimerMemory,
  timerEvents,
} from '../streams/timers.js';
