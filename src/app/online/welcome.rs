//! A newcomer's first screen, which asks for a name. Once the host has taken one, it starts the
//! app anew as that player.

use super::{HubMessage, HubRequest};
use crate::app::menu::title;
use crate::app::page::{Page, body, enter};
use crate::app::{Context, Effect};
use crate::ui::{Extent, Key, Legend, Screen, TextField, fg, widgets};

const ADVICE: &str = "Everyone here will see it: letters, digits, - and _. \
                      You are asked once; from now on your SSH key signs you in.";
const LEAVE: Legend = Legend::footer(&[Key::Esc], "Esc", "leave");
const BOX: Extent = Extent::new(38, 7);

#[derive(Default)]
pub struct Welcome {
    field: TextField,
    refusal: Option<String>,
}

impl Page for Welcome {
    fn name(&self) -> &'static str {
        "welcome"
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        self.refusal = None;
        let name = self.field.text().trim().to_owned();
        match key {
            Key::Esc => self.leave(cx),
            Key::Enter if name.is_empty() => {}
            Key::Enter => cx.tell_host(Effect::Hub(HubRequest::ClaimName(name))),
            _ => self.field.key(key),
        }
    }

    fn paste(&mut self, text: &str, _: &mut Context) {
        self.field.paste(text);
    }

    fn hear(&mut self, message: &HubMessage, _: &mut Context) {
        if let HubMessage::NameRefused(reason) = message {
            self.field = TextField::default();
            self.refusal = Some(reason.clone());
        }
    }

    /// Nothing behind it is for someone without a name.
    fn leave(&mut self, cx: &mut Context) {
        cx.tell_host(Effect::Quit);
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let theme = screen.theme;
        let area = body(screen).centered_at_most(Extent::new(80, 19));
        let rest = title::draw(screen, area);
        let inside = widgets::dialog(screen, rest, "Welcome! What is your name?", BOX);
        self.field.draw(screen, inside.row(1));
        let (note, color) = match &self.refusal {
            Some(reason) => (reason.as_str(), theme.bad),
            None => (ADVICE, theme.muted),
        };
        widgets::paragraph(screen, inside.split_top(3).1, note, fg(color));
        widgets::footer(screen, &[enter("join"), LEAVE]);
    }
}
