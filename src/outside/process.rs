//! One running program, with all three of its streams on pipes.
//!
//! A thread serves each pipe, so no full pipe can block the program or its caller. On Unix the program leads a process
//! group of its own, and the whole group is killed when the [`Process`] is dropped or arcscope ends.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Definition;

/// How often a wait looks whether it should end.
pub(super) const TICK: Duration = Duration::from_millis(10);

/// How long the pipes may stay open after the program has ended. Something that it started may hold them.
const GRACE: Duration = Duration::from_millis(500);

/// How much of the end of standard error is kept, and how many lines of that are shown.
const KEPT_ERROR_BYTES: usize = 600;
const SHOWN_ERROR_LINES: usize = 3;

/// The ids of the running programs. It is `None` once arcscope is ending, and then no program is started.
static RUNNING: Mutex<Option<Vec<u32>>> = Mutex::new(Some(Vec::new()));

/// A running program.
pub(super) struct Process {
    child: Child,
    /// What is sent here is written to standard input. Dropping the sender closes that.
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    error_tail: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<()>,
    /// When the program was first seen to have ended.
    ended: Option<Instant>,
}

/// What came of one short wait for a program.
pub(super) enum Event {
    Output(Vec<u8>),
    /// The program has ended, and all its output has been read.
    Exit(ExitStatus),
    Nothing,
}

impl Process {
    pub(super) fn start(definition: &Definition) -> io::Result<Self> {
        let mut command = Command::new(&definition.program);
        command.args(&definition.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = {
            let mut running = locked(&RUNNING);
            let ids = running.as_mut().ok_or_else(|| io::Error::other("arcscope is ending"))?;
            let child = command.spawn()?;
            ids.push(child.id());
            child
        };

        let (input, texts) = mpsc::channel::<String>();
        if let Some(mut stdin) = child.stdin.take() {
            // A program that stops reading is found out by its output.
            thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        }
        // The channel is short, so a program that writes without end waits for the reader.
        let (chunks, output) = mpsc::sync_channel(16);
        read_on_thread(child.stdout.take(), move |bytes| chunks.send(bytes.to_vec()).is_ok());
        let error_tail = Arc::new(Mutex::new(Vec::new()));
        let shared_tail = Arc::clone(&error_tail);
        let error_reader = read_on_thread(child.stderr.take(), move |bytes| {
            let mut tail = locked(&shared_tail);
            tail.extend(bytes);
            let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
            tail.drain(..excess);
            true
        });
        Ok(Self { child, input: Some(input), output, error_tail, error_reader, ended: None })
    }

    /// Queues text for standard input.
    pub(super) fn write(&self, text: String) {
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// Closes standard input, once all that is queued has been written.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// A piece of output that has arrived and has not been read, if there is any.
    pub(super) fn waiting_output(&self) -> Vec<u8> {
        self.output.try_recv().unwrap_or_default()
    }

    /// Waits for the program for about one [`TICK`] at most.
    pub(super) fn next_event(&mut self) -> io::Result<Event> {
        let is_output_closed = match self.output.recv_timeout(TICK) {
            Ok(bytes) => return Ok(Event::Output(bytes)),
            Err(error) => error == RecvTimeoutError::Disconnected,
        };
        if let Some(status) = self.child.try_wait()? {
            let ended = *self.ended.get_or_insert_with(Instant::now);
            if (is_output_closed && self.error_reader.is_finished()) || ended.elapsed() > GRACE {
                return Ok(Event::Exit(status));
            }
        }
        if is_output_closed {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(Event::Nothing)
    }

    /// The last lines of standard error so far, on one line.
    pub(super) fn end_of_errors(&self) -> String {
        let text = String::from_utf8_lossy(&locked(&self.error_tail)).into_owned();
        // Python underlines the code in a traceback, which means nothing once the lines are joined.
        let has_text = |line: &&str| !line.chars().all(|character| matches!(character, '^' | '~'));
        let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim).filter(has_text).collect();
        lines[lines.len().saturating_sub(SHOWN_ERROR_LINES)..].join(" / ")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let id = self.child.id();
        kill_group(id);
        // Both calls fail only if the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        if let Some(ids) = locked(&RUNNING).as_mut() {
            ids.retain(|&other| other != id);
        }
    }
}

/// Kills every running program, and lets no other start. Call this before arcscope ends.
pub(crate) fn end_all() {
    for id in locked(&RUNNING).take().unwrap_or_default() {
        kill_group(id);
    }
}

/// Makes a signal that ends arcscope end its programs first. They do not get the terminal's Ctrl-C themselves.
pub(crate) fn end_all_on_signal() -> io::Result<()> {
    let received = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    {
        // `nohup` takes the terminal away and ignores SIGHUP, which a handler would undo.
        let hangup = io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP);
        for signal in signal_hook::consts::TERM_SIGNALS.iter().copied().chain(hangup) {
            signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
        }
    }
    thread::Builder::new().spawn(move || {
        while received.load(Ordering::Relaxed) == 0 {
            thread::sleep(TICK);
        }
        // The lock is kept, so that no other thread reports the killed program as a failure meanwhile.
        let running = locked(&RUNNING);
        for &id in running.iter().flatten() {
            kill_group(id);
        }
        signal_hook::low_level::emulate_default_handler(received.load(Ordering::Relaxed) as i32)
    })?;
    Ok(())
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = i32::try_from(id).ok().and_then(Pid::from_raw) {
        // This fails only if the group is gone already.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_id: u32) {}

/// Gives each piece of a stream to `take`, until the stream ends or that returns false.
fn read_on_thread(
    stream: Option<impl Read + Send + 'static>,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let Some(mut stream) = stream else { return };
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = stream.read(&mut buffer)
            && take(&buffer[..length])
        {}
    })
}

/// Locks a mutex whose value stays sound even if another thread has panicked.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
