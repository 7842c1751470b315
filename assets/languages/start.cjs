// Loaded before a JavaScript submission, so that a pause between moves takes next to no time.
// Delays are scaled, not dropped, which keeps timers in their order.

const timers = require("timers");
const promises = require("timers/promises");
const scaled = (delay) => (Number(delay) || 0) / 1000;

for (const name of ["setTimeout", "setInterval"]) {
    const real = timers[name];
    globalThis[name] = (callback, delay, ...rest) => real(callback, scaled(delay), ...rest);
    // `util.promisify` finds its own form of the function here.
    const custom = Symbol.for("nodejs.util.promisify.custom");
    Object.defineProperty(globalThis[name], custom, { get: () => promises[name] });
}
const wait = promises.setTimeout;
promises.setTimeout = (delay, ...rest) => wait(scaled(delay), ...rest);
