//! A ball bounces along a line of the terminal, in a hand-written loop with a
//! probe in it. Try: rustc --edition 2021 -O -o ball main.rs && stepscope -- ./ball

#[path = "../../stepscope.rs"]
mod stepscope;

use std::thread;
use std::time::{Duration, Instant};

const WIDTH: f64 = 40.0;

struct Ball {
    x: f64,
    velocity: f64,
}

impl Ball {
    fn simulate(&mut self, dt: f64) {
        self.x += self.velocity * dt;
        if !(0.0..=WIDTH).contains(&self.x) {
            self.x = self.x.clamp(0.0, WIDTH);
            self.velocity = -self.velocity;
            stepscope::mark("bounce");
        }
    }

    fn draw(&self) {
        let x = self.x as usize;
        println!("|{}o{}|", " ".repeat(x), " ".repeat(WIDTH as usize - x));
    }
}

fn main() {
    let (mut step, mut max_frame, mut max_accum) = (1.0 / 60.0, 0.25, 0.25);
    let (mut max_steps, mut speed) = (8, 1.0);

    let mut ball = Ball { x: 0.0, velocity: 15.0 };
    let (mut accumulator, mut last) = (0.0, Instant::now());
    for frames in 0u64.. {
        let now = Instant::now();
        let dt = (now - last).as_secs_f64();
        last = now;

        step = stepscope::tune("step", step);
        max_frame = stepscope::tune("max-frame", max_frame);
        max_accum = stepscope::tune("max-accum", max_accum);
        max_steps = stepscope::tune("max-steps", max_steps.into()) as u32;
        speed = stepscope::tune("speed", speed);

        accumulator += dt.min(max_frame) * speed;
        accumulator = accumulator.min(max_accum.max(2.0 * step));
        let mut steps = 0;
        while accumulator >= step && steps < max_steps {
            stepscope::step();
            ball.simulate(step);
            accumulator -= step;
            steps += 1;
        }
        stepscope::frame(dt, accumulator);

        if frames % 15 == 0 {
            ball.draw();
        }
        // In place of vsync.
        thread::sleep((Duration::from_secs(1) / 60).saturating_sub(now.elapsed()));
    }
}
