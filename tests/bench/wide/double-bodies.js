const SIZE = 60_000;

function step(bodies, dt) {
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i];
    for (let j = 0; j < bodies.length; j++) {
      const other = bodies[j];
      if (other === body) continue;
      const dx = other.x - body.x;
      const dy = other.y - body.y;
      const squared = dx * dx + dy * dy + 0.5;
      const pull = (other.mass * dt) / (squared * Math.sqrt(squared));
      body.vx += dx * pull;
      body.vy += dy * pull;
    }
  }
  for (const body of bodies) {
    body.x += body.vx * dt;
    body.y += body.vy * dt;
  }
}

const bodies = Array.from({ length: 24 }, (_, i) => ({ x: (i % 6) * 2, y: Math.floor(i / 6) * 2, vx: 0, vy: 0, mass: 1 + (i % 3) }));
for (let i = 0; i < SIZE; i++) step(bodies, 0.001);
print(Math.round(bodies.reduce((sum, body) => sum + (Math.abs(body.x) + Math.abs(body.y)), 0) * 1000));
