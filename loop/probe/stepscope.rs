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
//! `STEPSCOPE` holds the scope's address, and never wait for the scope. A scope
//! that goes away takes its load and its pause with it, and is found again when
//! it returns.

use std::io::{self, ErrorKind::WouldBlock, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};
use std::{env, mem, thread};

/// Tells the scope that the game has a setting, and returns the value to use: the
/// scope's edit, until the game passes a new value. Call it every frame, before the
/// steps. The keys are "step", which is required, "max-frame", "max-accum",
/// "max-steps" and "speed". A guard that the scope switches off comes back as 1e9,
/// and a speed of 0 is a pause.
pub fn tune(key: &str, value: f64) -> f64 {
    with_probe(|probe| probe.tune(key, value)).flatten().unwrap_or(value)
}

/// Goes at the start of each step. It spends injected step cost.
pub fn step() {
    with_probe(|probe| probe.conn.open.then(|| probe.step()));
}

/// Goes right after the steps, with `dt` before any clamp. It spends injected draw cost and stalls.
pub fn frame(dt: f64, accumulator: f64) {
    with_probe(|probe| probe.frame(dt, accumulator));
}

/// Puts a label on the timeline, such as a level's name.
#[allow(dead_code)] // many games need no marks
pub fn mark(text: &str) {
    with_probe(|probe| probe.conn.write_text("mark", text));
}

const EXCHANGE_EVERY: f64 = 0.02;
const DIAL_EVERY: f64 = 0.5;
const MAX_LINE: usize = 1024;
const MAX_TEXT: usize = 1000;
const BATCH: usize = 4096; // unsent bytes that are sent without waiting for the time
const FULL: usize = 65536; // unsent bytes. Frames and marks stop here, and settings at twice this
const OFF: f64 = 1e9; // a guard that is never reached

struct Key {
    name: &'static str,
    unit: f64, // on the wire, 1 is written as this
    range: (f64, f64),
    zero: Option<f64>, // what 0 on the wire stands for
}

static KEYS: [Key; 5] = [
    Key { name: "step", unit: 1e9, range: (1e-4, 1.0), zero: None },
    Key { name: "max-frame", unit: 1e9, range: (0.0, 604800.0), zero: Some(OFF) },
    Key { name: "max-accum", unit: 1e9, range: (0.0, 604800.0), zero: Some(OFF) },
    Key { name: "max-steps", unit: 1.0, range: (0.0, OFF - 1.0), zero: Some(OFF) },
    Key { name: "speed", unit: 1.0, range: (0.01, 100.0), zero: Some(0.0) },
];
static LOAD: Key = Key { name: "load", unit: 1e9, range: (0.0, 60.0), zero: Some(0.0) };

impl Key {
    /// Returns `None` for text that is no number, or is out of range.
    fn parse(&self, text: &str) -> Option<f64> {
        let plain = text.chars().all(|c| c.is_ascii_digit() || c == '.' && self.name == "speed");
        let value = text.parse::<f64>().ok().filter(|_| plain)? / self.unit;
        if value == 0.0 {
            return self.zero;
        }
        (self.range.0..=self.range.1).contains(&value).then_some(value)
    }
}

struct Setting {
    key: &'static Key,
    value: f64,
    fallback: f64, // replaces value when the scope goes away
    passed: f64,   // to the last call of tune
    returned: f64, // by it
    owed: u64,     // "has" lines yet to be written
}

impl Setting {
    fn change(&mut self, value: f64, conn: &mut Conn) {
        if value != self.value {
            (self.value, self.fallback, self.owed) = (value, value, self.owed.max(1));
        }
        self.tell(conn);
    }

    fn tell(&mut self, conn: &mut Conn) {
        while conn.open && self.owed > 0 && conn.out.len() < 2 * FULL {
            let _ = match self.key {
                Key { name: "speed", .. } => writeln!(conn.out, "has speed {}", self.value),
                key if key.zero == Some(OFF) && self.value > key.range.1 => writeln!(conn.out, "has {} 0", key.name),
                key => writeln!(conn.out, "has {} {:.0}", key.name, self.value * key.unit),
            };
            self.owed -= 1;
        }
    }
}

/// Injected load is kept in the connection, and so ends with it.
#[derive(Default)]
struct Conn {
    open: bool, // lines wait in out until there is a stream
    stream: Option<TcpStream>,
    out: Vec<u8>,
    heard: Vec<u8>,
    lost: u64,
    step_cost: f64,
    draw_cost: f64,
    stall: f64,
    next_stall: f64,
}

impl Conn {
    fn write_text(&mut self, prefix: &str, text: &str) {
        if self.open && self.out.len() < FULL {
            let short = text.char_indices().take_while(|&(at, _)| at < MAX_TEXT);
            let _ = writeln!(self.out, "{prefix} {}", short.map(|(_, c)| c.max(' ')).collect::<String>());
        }
    }
}

struct Probe {
    address: SocketAddr,
    conn: Conn,
    settings: Vec<Setting>,
    steps: u64,
    steps_began: Instant,
    dialled: Instant,
    exchanged: Instant,
}

static PROBE: Mutex<Option<Probe>> = Mutex::new(None);

/// Sends the last lines when the game's thread ends, since a static is never dropped.
struct AtExit;

impl Drop for AtExit {
    fn drop(&mut self) {
        if let Ok(Some(probe)) = PROBE.try_lock().as_deref_mut() {
            probe.send();
        }
    }
}

/// Calls `f`, unless no scope is wanted.
fn with_probe<T>(f: impl FnOnce(&mut Probe) -> T) -> Option<T> {
    static START: Once = Once::new();
    thread_local!(static AT_EXIT: AtExit = const { AtExit });
    let mut probe = PROBE.lock().ok()?;
    START.call_once(|| *probe = Probe::start());
    let probe = probe.as_mut()?;
    let _ = AT_EXIT.try_with(|_| ());
    Some(f(probe))
}

fn since(time: Instant) -> f64 {
    time.elapsed().as_secs_f64()
}

impl Probe {
    fn start() -> Option<Probe> {
        let text = env::var("STEPSCOPE").ok().filter(|text| !text.is_empty())?;
        let address = text.parse().ok().filter(|a: &SocketAddr| text.starts_with("127.0.0.1:") && a.port() != 0);
        if address.is_none() {
            let _ = writeln!(io::stderr(), "stepscope: STEPSCOPE is {text:?}; want 127.0.0.1:PORT");
        }
        let (address, conn, settings, now) = (address?, Conn::default(), Vec::new(), Instant::now());
        let mut probe = Probe { address, conn, settings, steps: 0, steps_began: now, dialled: now, exchanged: now };
        probe.dial();
        Some(probe)
    }

    fn tune(&mut self, name: &str, value: f64) -> Option<f64> {
        if let Some(s) = self.settings.iter_mut().find(|s| s.key.name == name) {
            // A game that stores an edit passes it back, perhaps through an f32.
            let echo = s.returned != s.passed && value as f32 == s.returned as f32;
            if value != s.passed && !echo {
                s.change(value, &mut self.conn);
            }
            (s.passed, s.returned) = (value, s.value);
            return Some(s.value);
        }
        let key = KEYS.iter().find(|key| key.name == name)?;
        self.settings.push(Setting { key, value, fallback: value, passed: value, returned: value, owed: 1 });
        self.settings.last_mut()?.tell(&mut self.conn);
        Some(value)
    }

    fn step(&mut self) {
        self.steps += 1;
        if since(self.exchanged) >= EXCHANGE_EVERY {
            self.exchange();
        }
        if self.steps == 1 {
            self.steps_began = Instant::now();
        }
        self.spend(|conn| conn.step_cost);
    }

    fn frame(&mut self, dt: f64, accumulator: f64) {
        let (steps, conn) = (mem::take(&mut self.steps), &mut self.conn);
        let cost = if steps > 0 { since(self.steps_began) } else { 0.0 };
        for s in self.settings.iter_mut().filter(|s| s.owed == 0) {
            s.change(s.returned, conn); // takes back an edit that no call of tune fetched
        }
        if conn.out.len() >= FULL {
            conn.lost += 1;
        } else if conn.lost > 0 {
            // This frame too, since settings may be owed before the next.
            let _ = writeln!(conn.out, "lost {}", mem::take(&mut conn.lost) + 1);
        } else if conn.open {
            let _ = writeln!(conn.out, "frame {:.0} {steps} {:.0} {:.0}", dt * 1e9, accumulator * 1e9, cost * 1e9);
        }
        self.tell_all();

        if !self.conn.open && since(self.dialled) >= DIAL_EVERY {
            self.dial();
        }
        let due = dt.max(cost).max(since(self.exchanged)) >= EXCHANGE_EVERY;
        if due || self.conn.lost == 0 && self.conn.out.len() >= BATCH {
            self.exchange();
        }
        self.spend(|conn| conn.draw_cost);
        self.conn.stall = mem::take(&mut self.conn.next_stall);
        self.spend(|conn| conn.stall);
    }

    /// Waits out a load, which the scope may change meanwhile.
    fn spend(&mut self, load: fn(&Conn) -> f64) {
        let began = Instant::now();
        while since(began) < load(&self.conn) {
            if since(self.exchanged) >= EXCHANGE_EVERY {
                self.exchange();
            } else if load(&self.conn) - since(began) > 0.0025 {
                thread::sleep(Duration::from_millis(1)); // a sleep overshoots, so the end is spun
            }
        }
    }

    fn tell_all(&mut self) {
        for s in &mut self.settings {
            s.tell(&mut self.conn);
        }
    }

    /// `std` can only connect by blocking, so a thread does it.
    fn dial(&mut self) {
        let address = self.address;
        let dialler = thread::Builder::new().spawn(move || {
            let prepare = |s: TcpStream| s.set_nonblocking(true).and(s.set_nodelay(true)).and(Ok(s));
            let stream = TcpStream::connect(address).and_then(prepare);
            with_probe(|probe| match stream {
                Ok(stream) => probe.conn.stream = Some(stream),
                Err(_) => probe.hang_up(),
            });
        });
        (self.conn.open, self.dialled) = (dialler.is_ok(), Instant::now());
        let program = env::current_exe().unwrap_or_default();
        self.conn.write_text("stepscope-probe 1", &program.file_name().unwrap_or_default().to_string_lossy());
        self.tell_all();
    }

    fn hang_up(&mut self) {
        self.conn = Conn::default();
        self.settings.iter_mut().for_each(|s| (s.value, s.owed) = (s.fallback, 1));
    }

    fn exchange(&mut self) {
        self.exchanged = Instant::now();
        let mut data = [0; 4 * MAX_LINE];
        match self.conn.stream.as_mut().map(|stream| stream.read(&mut data)) {
            Some(Ok(size)) if size > 0 => data[..size].iter().for_each(|&byte| self.hear(byte)),
            Some(Err(error)) if error.kind() == WouldBlock => {}
            _ if self.conn.stream.is_some() => self.hang_up(),
            _ => {}
        }
        if self.steps == 0 {
            self.tell_all(); // or else answers wait, since this frame runs on the old settings
        }
        self.send();
    }

    fn send(&mut self) {
        if let (Some(stream), false) = (&mut self.conn.stream, self.conn.out.is_empty()) {
            match stream.write(&self.conn.out) {
                Ok(size) => drop(self.conn.out.drain(..size)),
                Err(error) if error.kind() == WouldBlock => {}
                Err(_) => self.hang_up(),
            }
        }
    }

    fn hear(&mut self, byte: u8) {
        let overlong = self.conn.heard.len() == MAX_LINE;
        match byte {
            b'\n' if overlong => self.conn.heard.clear(),
            b'\n' => {
                let line = mem::take(&mut self.conn.heard);
                self.obey(&String::from_utf8_lossy(&line));
            }
            _ if overlong => {}
            _ => self.conn.heard.push(byte),
        }
    }

    fn obey(&mut self, line: &str) {
        let (conn, mut fields) = (&mut self.conn, line.split(' '));
        match [(); 3].map(|_| fields.next().unwrap_or("")) {
            ["stall", text, _] if LOAD.parse(text) == Some(0.0) => (conn.stall, conn.next_stall) = (0.0, 0.0),
            ["stall", text, _] => conn.next_stall = LOAD.parse(text).unwrap_or(conn.next_stall),
            ["set", "step-cost", text] => conn.step_cost = LOAD.parse(text).unwrap_or(conn.step_cost),
            ["set", "draw-cost", text] => conn.draw_cost = LOAD.parse(text).unwrap_or(conn.draw_cost),
            ["set", name, text] => {
                for s in self.settings.iter_mut().filter(|s| s.key.name == name) {
                    (s.value, s.owed) = (s.key.parse(text).unwrap_or(s.value), s.owed + 1);
                    s.fallback = if s.value == 0.0 { s.fallback } else { s.value };
                }
            }
            _ => {}
        }
    }
}
