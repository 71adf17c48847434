import { clamp, lerp } from '../../core/maths.js';

/** A value that moves in straight lines. A new move starts from wherever the last one has got to, so it never jumps. */
export class Ramp {
  private from: number;
  private startMs = 0;
  private endMs = 0;
  private param: AudioParam | undefined;

  constructor(public target: number) {
    this.from = target;
  }

  at(nowMs: number): number {
    if (nowMs >= this.endMs) return this.target;
    return lerp(this.from, this.target, clamp((nowMs - this.startMs) / (this.endMs - this.startMs), 0, 1));
  }

  isMoving(nowMs: number): boolean {
    return nowMs < this.endMs;
  }

  moveTo(target: number, nowMs: number, durationMs: number, from = this.at(nowMs)): void {
    const reached = this.at(nowMs);
    const wasMoving = this.isMoving(nowMs);
    Object.assign(this, { from, target, startMs: nowMs, endMs: nowMs + durationMs });
    if (this.param === undefined) return;
    this.param.cancelScheduledValues(nowMs / 1000);
    // Cancelling drops the whole of a ramp in progress, so its part up to now is put back.
    if (wasMoving) this.param.linearRampToValueAtTime(reached, nowMs / 1000);
    this.param.setValueAtTime(from, nowMs / 1000);
    this.param.linearRampToValueAtTime(target, this.endMs / 1000);
  }

  /** Follows a target that is set again on every frame. */
  follow(target: number, nowMs: number, durationMs: number): void {
    if (target !== this.target) this.moveTo(target, nowMs, durationMs);
  }

  /** Makes a Web Audio parameter do as this does. Its context's time must be this ramp's clock. */
  drive(param: AudioParam): this {
    param.value = this.target;
    this.param = param;
    return this;
  }
}
