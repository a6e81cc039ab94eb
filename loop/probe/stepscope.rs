//! Stepscope's probe for Rust 1.63 and later, with `std` only. It shows a game's
//! own loop in the scope, which can then tune its guards and put it under load:
//! `stepscope -- cargo run`. Save it as `src/stepscope.rs`.
//!
//! ```ignore
//! mod stepscope;
//!
//! step = stepscope::tune("step", step);
//! limit = stepscope::tune("max-accum", limit);
//! accumulator = limit.min(accumulator + dt);
//! while accumulator >= step {
//!     stepscope::step();
//!     simulate(step);
//!     accumulator -= step;
//! }
//! stepscope::frame(dt, accumulator);
//! ```
//!
//! Times are seconds. The calls do nothing unless the environment variable
//! `STEPSCOPE` holds the scope's address, and they never wait for the scope. A
//! scope that goes away takes its load and its pause with it, and is found again
//! when it returns.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fmt, mem};

/// Tells the scope that the game has a setting, and returns the value to use: the
/// scope's edit, until the game passes a new value. Call it every frame, before
/// the steps. The keys are "step", which is required, "max-frame", "max-accum",
/// "max-steps" and "speed". A guard that the scope switches off comes back as 1e9,
/// and a speed of 0 is a pause.
pub fn tune(key: &str, value: f64) -> f64 {
    with_probe(|probe| probe.tune(key, value)).unwrap_or(value)
}

/// Goes at the start of each step. It spends injected step cost.
pub fn step() {
    with_probe(Probe::step);
}

/// Goes right after the steps, with `dt` before any clamp. It spends injected
/// draw cost and stalls.
pub fn frame(dt: f64, accumulator: f64) {
    with_probe(|probe| probe.frame(dt, accumulator));
}

/// Puts a label on the timeline, such as a level's name.
#[allow(dead_code)] // many games need no marks
pub fn mark(text: &str) {
    with_probe(|probe| {
        if probe.out.len() < FRAME_LIMIT {
            probe.queue(format_args!("mark {}", clean(text)));
        }
    });
}

const EXCHANGE_EVERY: Duration = Duration::from_millis(20);
const DIAL_EVERY: Duration = Duration::from_millis(500);
const LONG_FRAME: f64 = 0.05; // is sent at once, since a crash may follow
const MAX_LINE: usize = 1024;
const MAX_TEXT: usize = 1000;
const MAX_EDITS: usize = 256;
const OFF: f64 = 1e9;

// As bytes pile up for a scope that is not reading, the probe first drops frames
// and marks, then stops taking commands, which need answers, and at last hangs
// up, since it may not leave out a change of setting.
const FRAME_LIMIT: usize = 65536;
const ANSWER_LIMIT: usize = 2 * FRAME_LIMIT;
const HARD_LIMIT: usize = 3 * FRAME_LIMIT;

/// What the scope may send for a setting or a load.
struct Key {
    name: &'static str,
    unit: f64, // on the wire, 1 is written as this
    least: f64,
    most: f64,
    zero: Option<f64>, // what 0 on the wire stands for, if it is allowed
}

#[rustfmt::skip]
const KEYS: [Key; 5] = [
    Key { name: "step", unit: 1e9, least: 1e-4, most: 1.0, zero: None },
    Key { name: "max-frame", unit: 1e9, least: 0.0, most: 604800.0, zero: Some(OFF) },
    Key { name: "max-accum", unit: 1e9, least: 0.0, most: 604800.0, zero: Some(OFF) },
    Key { name: "max-steps", unit: 1.0, least: 0.0, most: OFF, zero: Some(OFF) },
    Key { name: "speed", unit: 1.0, least: 0.01, most: 100.0, zero: Some(0.0) },
];
const SPEED: usize = 4;
#[rustfmt::skip]
const LOAD: Key = Key { name: "", unit: 1e9, least: 0.0, most: 60.0, zero: Some(0.0) };

impl Key {
    /// Returns `None` for a field that is no number, or is out of range.
    fn parse(&self, text: &str) -> Option<f64> {
        let allowed = |c: char| c.is_ascii_digit() || c == '.' && self.name == "speed";
        let value = text.parse::<f64>().ok()? / self.unit;
        if !text.chars().all(allowed) {
            None
        } else if value == 0.0 {
            self.zero
        } else {
            (self.least..=self.most).contains(&value).then_some(value)
        }
    }
}

fn whole(value: f64, unit: f64) -> i64 {
    if value.abs() < OFF {
        (value * unit).round() as i64
    } else {
        0
    }
}

fn to_wire(key: usize, value: f64) -> f64 {
    match key {
        SPEED => whole(value, 1e9) as f64 / 1e9,
        _ => whole(value, KEYS[key].unit) as f64,
    }
}

/// Returns text as part of one short line.
fn clean(text: &str) -> String {
    let short = text.char_indices().take_while(|&(at, _)| at < MAX_TEXT);
    short.map(|(_, c)| if c.is_control() { ' ' } else { c }).collect()
}

static PROBE: Mutex<Option<Probe>> = Mutex::new(None);

/// Calls `f`, unless no scope is wanted.
fn with_probe<T>(f: impl FnOnce(&mut Probe) -> T) -> Option<T> {
    static START: Once = Once::new();
    static WANTED: AtomicBool = AtomicBool::new(false);
    thread_local!(static AT_EXIT: SendOnDrop = const { SendOnDrop });

    START.call_once(|| {
        if let (Some(port), Ok(mut probe)) = (port(), PROBE.lock()) {
            let probe = probe.insert(Probe::default());
            probe.port = port;
            probe.dial();
            WANTED.store(true, Ordering::Relaxed);
        }
    });
    if !WANTED.load(Ordering::Relaxed) {
        return None;
    }
    let _ = AT_EXIT.try_with(|_| ());
    PROBE.lock().ok()?.as_mut().map(f)
}

fn port() -> Option<u16> {
    let address = env::var("STEPSCOPE").ok().filter(|a| !a.is_empty())?;
    let port = address.strip_prefix("127.0.0.1:").and_then(|p| p.parse().ok());
    if port.unwrap_or(0) == 0 {
        let _ = writeln!(io::stderr(), "stepscope: STEPSCOPE is {:?}; want 127.0.0.1:PORT", address);
        return None;
    }
    port
}

/// Sends the last lines when the game's thread ends, since a static is never dropped.
struct SendOnDrop;

impl Drop for SendOnDrop {
    fn drop(&mut self) {
        if let Ok(Some(probe)) = PROBE.try_lock().as_deref_mut() {
            probe.report_lost();
            probe.send();
        }
    }
}

#[derive(Default)]
enum Link {
    #[default]
    Closed,
    /// `std` can only connect by blocking, so a thread does it. Lines wait in the buffer meanwhile.
    Dialling(JoinHandle<io::Result<TcpStream>>),
    Open(TcpStream),
}

#[derive(Clone, Copy)]
struct Setting {
    value: f64,    // as the scope was last told
    passed: f64,   // to the last tune
    returned: f64, // by the last tune
}

#[derive(Default)]
struct Load {
    step_cost: f64,
    draw_cost: f64,
    stall: f64,
    next_stall: f64,
}

#[derive(Default)]
struct Probe {
    port: u16,
    link: Link,
    dialled: Option<Instant>,
    exchanged: Option<Instant>,
    out: Vec<u8>,
    heard: Vec<u8>,
    lost: u64,

    settings: [Option<Setting>; KEYS.len()],
    edits: Vec<(usize, Option<f64>)>, // heard, and waiting for the frame's end
    resume_speed: Option<f64>,        // the speed before the scope's pause

    load: Load,
    steps: u64,
    steps_began: Option<Instant>,
}

fn due(last: Option<Instant>, every: Duration) -> bool {
    !matches!(last, Some(last) if last.elapsed() < every)
}

fn try_later(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

impl Probe {
    fn tune(&mut self, name: &str, value: f64) -> f64 {
        let key = match KEYS.iter().position(|key| key.name == name) {
            Some(key) => key,
            None => return value,
        };
        // A game that stores an edit passes it back, perhaps through an f32.
        let echo = |s: Setting| s.returned != s.passed && value as f32 == s.returned as f32;
        let tuned = match self.settings[key] {
            Some(s) if value == s.passed || echo(s) => s.value,
            _ => value,
        };
        self.change(key, Setting { value: tuned, passed: value, returned: tuned });
        tuned
    }

    fn step(&mut self) {
        self.steps += 1;
        self.steps_began.get_or_insert_with(Instant::now);
        if due(self.exchanged, EXCHANGE_EVERY) {
            self.exchange();
        }
        self.spend(|load| load.step_cost);
    }

    fn frame(&mut self, dt: f64, accumulator: f64) {
        let cost = self.steps_began.take().map_or(Duration::ZERO, |t| t.elapsed());
        for key in 0..KEYS.len() {
            // A game that did not call tune in this frame ran on the old value.
            if let Some(s) = self.settings[key].filter(|s| s.value != s.returned) {
                self.change(key, Setting { value: s.returned, ..s });
            }
        }
        if self.out.len() >= FRAME_LIMIT {
            self.send();
        }
        let steps = mem::take(&mut self.steps);
        if self.out.len() >= FRAME_LIMIT {
            self.lost += 1;
        } else {
            let (real, left) = (whole(dt, 1e9), whole(accumulator, 1e9));
            self.queue(format_args!("frame {} {} {} {}", real, steps, left, cost.as_nanos()));
        }

        self.apply_edits();
        if matches!(self.link, Link::Closed) && due(self.dialled, DIAL_EVERY) {
            self.dial();
        }
        if dt >= LONG_FRAME || cost >= EXCHANGE_EVERY || due(self.exchanged, EXCHANGE_EVERY) {
            self.exchange();
        }
        self.spend(|load| load.draw_cost);
        self.load.stall = mem::take(&mut self.load.next_stall);
        self.spend(|load| load.stall);
    }

    /// Waits for a load, which the scope may change meanwhile.
    fn spend(&mut self, which: fn(&Load) -> f64) {
        if which(&self.load) == 0.0 {
            return;
        }
        let began = Instant::now();
        loop {
            let left = which(&self.load) - began.elapsed().as_secs_f64();
            if left <= 0.0 {
                return;
            } else if due(self.exchanged, EXCHANGE_EVERY) {
                self.exchange();
            } else if left > 0.0025 {
                thread::sleep(Duration::from_millis(1)); // a sleep overshoots, so spin at the end
            }
        }
    }

    /// Takes a value from the game.
    fn change(&mut self, key: usize, new: Setting) {
        let old = self.settings[key].replace(new);
        if old.map(|s| to_wire(key, s.value)) != Some(to_wire(key, new.value)) {
            if key == SPEED {
                self.resume_speed = None;
            }
            self.has(key);
        }
    }

    /// Answers every edit, even a refused one.
    fn apply_edits(&mut self) {
        for (key, edit) in mem::take(&mut self.edits) {
            if let (Some(s), Some(value)) = (&mut self.settings[key], edit) {
                if key == SPEED && value != s.value {
                    self.resume_speed = (value == 0.0).then_some(s.value);
                }
                s.value = value;
            }
            self.has(key);
        }
    }

    fn has(&mut self, key: usize) {
        if let Some(s) = self.settings[key] {
            self.queue(format_args!("has {} {}", KEYS[key].name, to_wire(key, s.value)));
        }
    }

    fn queue(&mut self, line: fmt::Arguments<'_>) {
        if self.out.len() > HARD_LIMIT {
            self.hang_up();
        } else if !matches!(self.link, Link::Closed) {
            self.report_lost();
            let _ = writeln!(self.out, "{}", line);
        }
    }

    fn report_lost(&mut self) {
        if self.lost > 0 {
            let _ = writeln!(self.out, "lost {}", mem::take(&mut self.lost));
        }
    }

    fn dial(&mut self) {
        self.dialled = Some(Instant::now());
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, self.port));
        let dialler = thread::Builder::new().spawn(move || {
            let stream = TcpStream::connect_timeout(&address, DIAL_EVERY)?;
            stream.set_nonblocking(true)?;
            stream.set_nodelay(true)?;
            Ok(stream)
        });
        self.link = dialler.map_or(Link::Closed, Link::Dialling);

        let program = env::args_os().next().unwrap_or_default();
        let name = Path::new(&program).file_name().map_or("game".into(), |n| n.to_string_lossy());
        self.queue(format_args!("stepscope-probe 1 {}", clean(&name)));
        (0..KEYS.len()).for_each(|key| self.has(key));
    }

    /// Ends what must not outlive the scope: its load and its pause.
    fn hang_up(&mut self) {
        (self.link, self.load, self.lost) = (Link::Closed, Load::default(), 0);
        self.out.clear();
        self.heard.clear();
        self.edits = self.resume_speed.iter().map(|&speed| (SPEED, Some(speed))).collect();
    }

    /// Returns the connection, once it is made.
    fn stream(&mut self) -> Option<&TcpStream> {
        match mem::take(&mut self.link) {
            Link::Dialling(dialler) if dialler.is_finished() => match dialler.join() {
                Ok(Ok(stream)) => self.link = Link::Open(stream),
                _ => self.hang_up(),
            },
            link => self.link = link,
        }
        match &self.link {
            Link::Open(stream) => Some(stream),
            _ => None,
        }
    }

    fn exchange(&mut self) {
        self.exchanged = Some(Instant::now());
        self.receive();
        if self.steps == 0 {
            self.apply_edits();
        }
        self.send();
    }

    fn send(&mut self) {
        if self.out.len() < FRAME_LIMIT {
            self.report_lost();
        }
        if self.stream().is_none() || self.out.is_empty() {
            return;
        }
        if let Link::Open(stream) = &mut self.link {
            match stream.write(&self.out) {
                Ok(sent) => drop(self.out.drain(..sent)),
                Err(error) if try_later(&error) => {}
                Err(_) => self.hang_up(),
            }
        }
    }

    fn receive(&mut self) {
        let mut data = [0; MAX_LINE];
        for _ in 0..16 {
            if self.edits.len() >= MAX_EDITS || self.out.len() > ANSWER_LIMIT {
                return;
            }
            let size = match self.stream().map(|mut stream| stream.read(&mut data)) {
                None => return,
                Some(Err(error)) if try_later(&error) => return,
                Some(Ok(0) | Err(_)) => return self.hang_up(),
                Some(Ok(size)) => size,
            };
            for &byte in &data[..size] {
                let overlong = self.heard.len() == MAX_LINE;
                if byte == b'\n' {
                    let line = mem::take(&mut self.heard);
                    if !overlong {
                        self.obey(&String::from_utf8_lossy(&line));
                    }
                } else if !overlong {
                    self.heard.push(byte);
                }
            }
        }
    }

    /// A change of load acts at once. An edit waits for the steps to end, since
    /// this frame must be reported under the settings it ran on.
    fn obey(&mut self, line: &str) {
        let mut fields = line.split(' ');
        let mut field = || fields.next().unwrap_or("");
        let load = &mut self.load;
        match (field(), field(), field()) {
            ("stall", text, _) => match LOAD.parse(text) {
                Some(time) if time > 0.0 => load.next_stall = time,
                Some(_) => (load.next_stall, load.stall) = (0.0, 0.0),
                None => {}
            },
            ("set", "step-cost", text) => load.step_cost = LOAD.parse(text).unwrap_or(load.step_cost),
            ("set", "draw-cost", text) => load.draw_cost = LOAD.parse(text).unwrap_or(load.draw_cost),
            ("set", name, text) => {
                if let Some(key) = KEYS.iter().position(|key| key.name == name) {
                    self.edits.push((key, KEYS[key].parse(text)));
                }
            }
            _ => {}
        }
    }
}
