// Notes the time between frames, until it is told to stop.
() => {
  const gaps = [];
  let [last, running] = [null, true];
  requestAnimationFrame(function note() {
    const now = performance.now();
    if (last) gaps.push(now - last);
    last = now;
    if (running) requestAnimationFrame(note);
  });
  window.stopFrames = () => {
    running = false;
    return gaps;
  };
}
