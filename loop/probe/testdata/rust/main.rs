//! Makes the calls that standard input names. See puppet_test.go.

#[path = "../../stepscope.rs"]
mod stepscope;

use std::time::{Duration, Instant};
use std::{io, thread};

fn play(frames: u32, rest: f64) -> f64 {
    let mut spent = Duration::ZERO;
    for i in 1..=frames {
        let began = Instant::now();
        stepscope::tune("step", 0.016);
        stepscope::tune("max-frame", 0.25);
        stepscope::tune("max-accum", 0.25);
        stepscope::tune("max-steps", 8.0);
        stepscope::tune("speed", 1.0);
        stepscope::step();
        stepscope::frame(0.016, f64::from(i) / 1e9);
        spent += began.elapsed();
        thread::sleep(Duration::from_secs_f64(rest));
    }
    spent.as_secs_f64()
}

extern "C" {
    fn signal(number: i32, handler: usize) -> usize;
}

fn main() {
    // Rust ignores SIGPIPE, but a game in another language that loads a Rust library does not.
    const SIGPIPE: i32 = 13;
    const SIG_DFL: usize = 0;
    unsafe { signal(SIGPIPE, SIG_DFL) };

    for line in io::stdin().lines() {
        let line = line.unwrap();
        let fields: Vec<_> = line.split(' ').collect();
        let number = |i: usize| fields[i].parse::<f64>().unwrap();
        let mut result = 0.0;
        match fields[0] {
            "tune" => result = stepscope::tune(fields[1], number(2)),
            "step" => stepscope::step(),
            "frame" => stepscope::frame(number(1), number(2)),
            "mark" => stepscope::mark(&line[5..].replace('|', "\n")),
            "watch" => stepscope::watch(&fields[2..].join(" ").replace('|', "\n"), number(1)),
            "delta" => result = stepscope::delta(number(1)),
            "key" => result = f64::from(u8::from(stepscope::key(fields[1], number(2) != 0.0))),
            _ => result = play(number(1) as u32, number(2)),
        }
        println!("{result}");
    }
}
