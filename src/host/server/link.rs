//! A connection on an SSH channel: the loop that feeds it, and sends what it draws.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::ChannelId;
use russh::server::Handle;
use tokio::sync::mpsc::{Receiver, UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{sleep, sleep_until};

use super::Server;
use super::hub::Mail;
use super::ssh::Input;
use super::visit::Departure;
use crate::app::Message;
use crate::host::allowance::Allowance;
use crate::host::clock::Time;
use crate::host::connection::{Connection, Waker, leave};
use crate::host::driver::USUAL_SCREEN;
use crate::ui::Extent;

/// Long enough for the mouse reports that are on their way to arrive here, and not in the shell.
const MOUSE_DRAIN: Duration = Duration::from_millis(200);
const STANDARD_ERROR: u32 = 1;
/// One key can open a game, which costs a file and a result, or ask the database.
const PLAYS: Allowance = Allowance::new(60.0, 3.0);
const MOST_TASKS_WAITING: usize = 100;
/// Those two limits are checked after this many bytes.
const INPUT_STEP: usize = 32;

pub struct Link {
    server: Arc<Server>,
    handle: Handle,
    channel: ChannelId,
    peer: SocketAddr,
    input: Receiver<Input>,
    pub mailbox: UnboundedSender<Mail>,
    mail: UnboundedReceiver<Mail>,
    /// Columns and rows, if the client has a terminal.
    window: Option<(u32, u32)>,
    last_input: Instant,
    /// A frame that the client has no room for yet. No other is drawn meanwhile.
    sending: Option<Pin<Box<dyn Future<Output = ()>>>>,
    has_screen: bool,
    mouse_is_busy: bool,
    has_flooded: bool,
    plays: Allowance,
    /// The invite that is all that lets this client stay.
    pub invite: Option<String>,
}

impl Link {
    pub fn new(
        server: Arc<Server>,
        handle: Handle,
        channel: ChannelId,
        peer: SocketAddr,
        window: Option<(u32, u32)>,
        input: Receiver<Input>,
    ) -> Self {
        let (mailbox, mail) = unbounded_channel();
        Self {
            server,
            handle,
            channel,
            peer,
            input,
            mailbox,
            mail,
            window,
            last_input: Instant::now(),
            sending: None,
            has_screen: false,
            mouse_is_busy: false,
            has_flooded: false,
            plays: PLAYS,
            invite: None,
        }
    }

    pub fn has_terminal(&self) -> bool {
        self.window.is_some()
    }

    pub fn waker(&self) -> Waker {
        let mailbox = self.mailbox.clone();
        Arc::new(move || drop(mailbox.send(Mail::Wake)))
    }

    pub fn extent(&self) -> Extent {
        let most = self.server.flags.limits.max_window;
        let whole = self.whole_window();
        Extent::new(whole.width.min(most.width), whole.height.min(most.height))
    }

    /// Says so if only a part of the window is used.
    pub fn explain_extent(&self, connection: &mut Connection) {
        let Extent { width, height } = self.server.flags.limits.max_window;
        if self.extent() != self.whole_window() {
            let notice = format!("This server draws in at most {width}x{height} of a window.");
            connection.tell(Message::Notice(notice), Time::now());
        }
    }

    /// Passes on one thing that has happened; if none has, sends a frame and waits for one.
    pub async fn turn(&mut self, connection: &mut Connection) -> Result<(), Departure> {
        if let Ok(mail) = self.mail.try_recv() {
            return deliver(mail, connection);
        }
        if self.sending.is_none() {
            self.send_frame(connection);
        }
        let idle_seconds = self.server.flags.limits.idle_time;
        let idle_at = self.last_input + Duration::from_secs(idle_seconds.into());
        let wake_at = connection
            .deadline()
            .map_or(idle_at, |due| due.min(idle_at));
        let sent = async {
            self.sending.as_mut()?.await;
            Some(())
        };
        let renewed = async {
            let own = self.invite.as_ref()?;
            let mut invite = self.server.invite.subscribe();
            invite.wait_for(|it| it != own).await.ok().map(drop)
        };
        tokio::select! {
            biased;
            () = self.server.stopped() => return Err(Departure::Shutdown),
            Some(()) = renewed => return Err(Departure::Uninvited),
            Some(()) = sent => self.sending = None,
            input = self.input.recv() => self.receive(input.ok_or(Departure::Gone)?, connection),
            Some(mail) = self.mail.recv() => deliver(mail, connection)?,
            () = sleep_until(wake_at.into()) => {
                if wake_at == idle_at {
                    return Err(Departure::Idle(idle_seconds));
                }
                connection.tick(Time::now());
            }
        }
        self.mouse_is_busy = connection.mouse_is_busy(Instant::now());
        if connection.has_quit() {
            return Err(Departure::Quit);
        }
        Ok(())
    }

    /// Puts the terminal back as it was.
    pub async fn give_back(&mut self) {
        self.sending = None;
        if std::mem::take(&mut self.has_screen) {
            let _ = self.handle.data(self.channel, leave()).await;
        }
    }

    pub async fn print(&self, text: &str) {
        let _ = self.handle.data(self.channel, self.as_lines(text)).await;
    }

    /// Restores the terminal, prints the last words, and ends the client's `ssh` with this status.
    pub async fn close(&mut self, out: &str, error: &str, status: u32) {
        self.input.close();
        self.give_back().await;
        self.print(out).await;
        let Self {
            handle, channel, ..
        } = &*self;
        // A terminal has one stream, and the client keeps no order between two.
        if self.has_terminal() {
            self.print(&textwrap::fill(error, self.extent().width as usize))
                .await;
        } else {
            let _ = handle
                .extended_data(*channel, STANDARD_ERROR, self.as_lines(error))
                .await;
        }
        if self.mouse_is_busy {
            sleep(MOUSE_DRAIN).await;
        }
        let _ = handle.exit_status_request(*channel, status).await;
        let _ = handle.eof(*channel).await;
        let _ = handle.close(*channel).await;
    }

    fn as_lines(&self, text: &str) -> Vec<u8> {
        let end = if self.has_terminal() { "\r\n" } else { "\n" };
        text.lines()
            .flat_map(|line| [line, end])
            .collect::<String>()
            .into()
    }

    fn whole_window(&self) -> Extent {
        match self.window {
            Some((columns @ 1.., rows @ 1..)) => {
                let side = |length: u32| length.try_into().unwrap_or(i32::MAX);
                Extent::new(side(columns), side(rows))
            }
            _ => USUAL_SCREEN,
        }
    }

    fn send_frame(&mut self, connection: &mut Connection) {
        let bytes = connection.output(Instant::now());
        if bytes.is_empty() {
            return;
        }
        self.has_screen = true;
        let handle = self.handle.clone();
        let channel = self.channel;
        // `Session::data` would queue without bound.
        self.sending = Some(Box::pin(async move {
            let _ = handle.data(channel, bytes).await;
        }));
    }

    fn receive(&mut self, input: Input, connection: &mut Connection) {
        let now = Time::now();
        match input {
            Input::Bytes(bytes) => {
                self.last_input = now.instant;
                for part in bytes.chunks(INPUT_STEP) {
                    let is_backlogged = connection.tasks_waiting() > MOST_TASKS_WAITING;
                    if is_backlogged || !self.plays.has(1.0, now.instant) {
                        let reason = "Input that asked for too much at once was dropped.";
                        return self.explain_drop(reason.into(), connection);
                    }
                    let before = connection.plays_opened();
                    connection.receive(part, now);
                    let opened = connection.plays_opened() - before;
                    self.plays.spend(opened as f64, now.instant);
                }
            }
            Input::Resized(columns, rows) => {
                self.window = Some((columns, rows));
                connection.resize(self.extent(), now);
                self.explain_extent(connection);
            }
            Input::Flooded => {
                let rate = self.server.flags.limits.max_input_rate;
                let reason = format!("Input over {rate} bytes a second was dropped.");
                self.explain_drop(reason, connection);
            }
        }
    }

    fn explain_drop(&mut self, reason: String, connection: &mut Connection) {
        if !std::mem::replace(&mut self.has_flooded, true) {
            self.server
                .log
                .line(format!("refused {}: {reason}", self.peer));
        }
        connection.tell(Message::Notice(reason), Time::now());
    }
}

fn deliver(mail: Mail, connection: &mut Connection) -> Result<(), Departure> {
    match mail {
        Mail::Wake => connection.tick(Time::now()),
        Mail::Hub(message) => connection.tell(Message::Hub(message), Time::now()),
        Mail::Leave(departure) => return Err(departure),
        #[cfg(test)]
        Mail::Panic => panic!("as the test asked"),
    }
    Ok(())
}
