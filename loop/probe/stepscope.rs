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
//! `STEPSCOPE` holds the scope's address, and wait for the scope only under
//! `stepsim verify`. A scope that goes away takes its load and its pause with it,
//! and is found again when it returns.

#![allow(dead_code)] // few games make every call

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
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
pub fn mark(text: &str) {
    with_probe(|probe| probe.conn.write_text("mark", text));
}

/// Gives the scope a value of the game's, such as the player's height, to graph or for
/// `stepsim verify` to judge. The last call in a frame counts. There may be 100 names.
pub fn watch(name: &str, value: f64) {
    with_probe(|probe| find(&mut probe.values, name).map(|v| (v.value, v.fresh) = (value, true)));
}

/// Goes first in each frame. Under `stepsim verify` it waits for the scope to make up the
/// frame's time. Otherwise it returns `dt`.
pub fn delta(dt: f64) -> f64 {
    with_probe(Probe::delta).flatten().unwrap_or(dt)
}

/// Goes where the game reads a key, such as "space", after `delta`. Under `stepsim verify`
/// the scope presses the keys. Otherwise it returns `down`.
pub fn key(name: &str, down: bool) -> bool {
    with_probe(|probe| (probe.verifying && probe.conn.open).then(|| probe.conn.key(name))).flatten().unwrap_or(down)
}

const EXCHANGE_EVERY: f64 = 0.02;
const DIAL_EVERY: f64 = 0.5;
const LONGEST_SLEEP: f64 = 0.017; // that one of 1 ms may take, on Windows's default timer
const QUIT_WAIT: Duration = Duration::from_millis(250); // for a scope that takes none of the last lines
const MAX_NAME: usize = 120;
const MAX_NAMES: usize = 100;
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

/// A watched value, or a key of the keyboard.
struct Named {
    name: String,
    value: f64,
    fresh: bool, // the scope has yet to be told
}

/// Adds a name that is new, and returns `None` if there is no room.
fn find<'a>(names: &'a mut Vec<Named>, name: &str) -> Option<&'a mut Named> {
    let name = (0..=name.len().min(MAX_NAME)).rev().find_map(|end| name.get(..end))?;
    let at = names.iter().position(|n| n.name == name).unwrap_or(names.len());
    if at == names.len() && at < MAX_NAMES {
        names.push(Named { name: name.to_owned(), value: 0.0, fresh: true });
    }
    names.get_mut(at)
}

/// Injected load is kept in the connection, and so ends with it.
#[derive(Default)]
struct Conn {
    open: bool, // lines wait in out until there is a stream
    stream: Option<TcpStream>,
    out: Vec<u8>,
    unheard: VecDeque<u8>,
    heard: Vec<u8>,
    keys: Vec<Named>,
    delta: Option<f64>,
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

    fn key(&mut self, name: &str) -> bool {
        let key = find(&mut self.keys, name);
        let (down, first) =
            key.map_or((false, None), |k| (k.value == 1.0, mem::take(&mut k.fresh).then(|| k.name.clone())));
        if let Some(name) = first {
            self.write_text("reads", &name);
        }
        down
    }
}

struct Probe {
    address: SocketAddr,
    conn: Conn,
    verifying: bool,
    settings: Vec<Setting>,
    values: Vec<Named>,
    in_frame: bool, // between a frame's first call and its frame
    steps: u64,
    steps_began: Instant,
    dialled: Instant,
    exchanged: Instant,
}

static PROBE: Mutex<Option<Probe>> = Mutex::new(None);

/// Sends the last lines when the game's thread ends, since a static is never dropped.
struct AtExit;

thread_local!(static AT_EXIT: AtExit = const { AtExit });

impl Drop for AtExit {
    fn drop(&mut self) {
        if let Ok(Some(probe)) = PROBE.try_lock().as_deref_mut() {
            probe.quit();
        }
    }
}

/// Calls `f`, unless no scope is wanted.
fn with_probe<T>(f: impl FnOnce(&mut Probe) -> T) -> Option<T> {
    static START: Once = Once::new();
    let mut probe = PROBE.lock().ok()?;
    START.call_once(|| *probe = Probe::start());
    probe.as_mut().map(f)
}

fn since(time: Instant) -> f64 {
    time.elapsed().as_secs_f64()
}

fn try_later(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

impl Probe {
    fn start() -> Option<Probe> {
        let text = env::var("STEPSCOPE").ok().filter(|text| !text.is_empty())?;
        let address = text.parse().ok().filter(|a: &SocketAddr| text.starts_with("127.0.0.1:") && a.port() != 0);
        if address.is_none() {
            let _ = writeln!(io::stderr(), "stepscope: STEPSCOPE is {text:?}; want 127.0.0.1:PORT");
        }
        let now = Instant::now();
        let mut probe = Probe {
            address: address?,
            conn: Conn::default(),
            verifying: !env::var_os("STEPSCOPE_VERIFY").unwrap_or_default().is_empty(),
            settings: Vec::new(),
            values: Vec::new(),
            in_frame: false,
            steps: 0,
            steps_began: now,
            dialled: now,
            exchanged: now,
        };
        probe.dial();
        Some(probe)
    }

    fn tune(&mut self, name: &str, value: f64) -> Option<f64> {
        self.begin_frame();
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
        self.begin_frame();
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
        let _ = AT_EXIT.try_with(|_| ());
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
        self.in_frame = false;
        if !self.verifying {
            self.write_values();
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

    /// Values that came after the last call of `frame`, as it was drawn, are still that frame's.
    fn begin_frame(&mut self) {
        if !mem::replace(&mut self.in_frame, true) && !self.verifying {
            self.write_values();
        }
    }

    fn write_values(&mut self) {
        for v in &mut self.values {
            if mem::take(&mut v.fresh) {
                self.conn.write_text(&format!("watch {:?}", v.value).to_lowercase(), &v.name);
            }
        }
    }

    /// Hears no further than its answer, since later keys are for later frames.
    fn delta(&mut self) -> Option<f64> {
        self.begin_frame();
        if !self.verifying {
            return None;
        }
        if self.conn.out.len() >= BATCH {
            self.send(); // which leaves room for every value
        }
        self.write_values();
        if self.conn.stream.as_mut()?.write_all(&[&self.conn.out[..], b"ready\n"].concat()).is_err() {
            self.hang_up();
        }
        self.conn.out.clear();
        while self.conn.open && self.conn.delta.is_none() {
            match self.conn.unheard.pop_front() {
                Some(byte) => self.hear(byte),
                None => self.receive(),
            }
        }
        self.conn.delta.take()
    }

    fn quit(&mut self) {
        self.write_values();
        let conn = &mut self.conn;
        if conn.open {
            if conn.lost > 0 {
                let _ = writeln!(conn.out, "lost {}", mem::take(&mut conn.lost));
            }
            conn.out.extend(b"bye\n");
        }
        let mut sent = Instant::now();
        while self.conn.stream.is_some() && !self.conn.out.is_empty() && sent.elapsed() < QUIT_WAIT {
            if self.send() {
                sent = Instant::now();
            } else {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Waits out a load, which the scope may change meanwhile.
    fn spend(&mut self, load: fn(&Conn) -> f64) {
        let began = Instant::now();
        while since(began) < load(&self.conn) {
            if since(self.exchanged) >= EXCHANGE_EVERY {
                self.exchange();
            } else if load(&self.conn) - since(began) > LONGEST_SLEEP {
                thread::sleep(Duration::from_millis(1)); // the end is spun
            }
        }
    }

    fn tell_all(&mut self) {
        for s in &mut self.settings {
            s.tell(&mut self.conn);
        }
    }

    /// `std` can only connect by blocking, so a thread does it, unless the game is to wait for the scope.
    fn dial(&mut self) {
        let (address, blocking) = (self.address, self.verifying);
        let prepare = move |s: TcpStream| s.set_nonblocking(!blocking).and(s.set_nodelay(true)).and(Ok(s));
        let connect = move || TcpStream::connect(address).and_then(prepare);
        if blocking {
            self.conn.stream = connect().ok();
            self.conn.open = self.conn.stream.is_some();
        } else {
            let dialler = thread::Builder::new().spawn(move || {
                let stream = connect();
                with_probe(|probe| match stream {
                    Ok(stream) => probe.conn.stream = Some(stream),
                    Err(_) => probe.hang_up(),
                });
            });
            self.conn.open = dialler.is_ok();
        }
        self.dialled = Instant::now();
        let program = env::current_exe().unwrap_or_default();
        self.conn.write_text("stepscope-probe 1", &program.file_name().unwrap_or_default().to_string_lossy());
        self.conn.write_text("about language", "rust");
        self.tell_all();
    }

    fn hang_up(&mut self) {
        self.conn = Conn::default();
        self.settings.iter_mut().for_each(|s| (s.value, s.owed) = (s.fallback, 1));
    }

    fn exchange(&mut self) {
        self.exchanged = Instant::now();
        if !self.verifying {
            self.receive();
            while let Some(byte) = self.conn.unheard.pop_front() {
                self.hear(byte);
            }
        }
        if self.steps == 0 {
            self.tell_all(); // or else answers wait, since this frame runs on the old settings
        }
        self.send();
    }

    fn receive(&mut self) {
        let mut data = [0; 4 * MAX_LINE];
        match self.conn.stream.as_mut().map(|stream| stream.read(&mut data)) {
            Some(Ok(size)) if size > 0 => self.conn.unheard.extend(&data[..size]),
            Some(Err(error)) if try_later(&error) => {}
            Some(_) => self.hang_up(),
            None => {}
        }
    }

    /// Returns whether the socket took anything.
    fn send(&mut self) -> bool {
        if let (Some(stream), false) = (&mut self.conn.stream, self.conn.out.is_empty()) {
            match stream.write(&self.conn.out) {
                Ok(size) => return self.conn.out.drain(..size).len() > 0,
                Err(error) if try_later(&error) => {}
                Err(_) => self.hang_up(),
            }
        }
        false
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
            ["delta", text, _] => conn.delta = LOAD.parse(text),
            ["key", name, state] => {
                if let Some(key) = find(&mut conn.keys, name) {
                    key.value = if state == "1" { 1.0 } else { 0.0 };
                }
            }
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
