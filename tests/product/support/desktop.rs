//! A private X display on which tests drive the real window.
//! It needs `xvfb xdotool imagemagick libgl1-mesa-dri x11-xkb-utils`.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use astar_chase::picture::Rgba;
use tempfile::{NamedTempFile, TempDir};

/// Asks `ready` until it gives something, and fails the test if that takes far too long.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(40);
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// An Xvfb server with a scratch home folder.
pub struct Desktop {
    server: Child,
    display: String,
    home: TempDir,
    log: NamedTempFile,
}

impl Desktop {
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        let mut announcement = BufReader::new(server.stdout.take().unwrap());
        announcement.read_line(&mut number).unwrap();
        Self {
            server,
            display: format!(":{}", number.trim()),
            home: TempDir::new().unwrap(),
            log: NamedTempFile::new().unwrap(),
        }
    }

    /// The program's home and working folder.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// What the latest program has written to its standard output and error.
    pub fn printed(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    /// A file of the program's own data folder.
    pub fn data_file(&self, name: &str) -> PathBuf {
        self.home().join("data/astar-chase").join(name)
    }

    /// Starts the program with `args`, and waits until its 1280x800 window has drawn and has the keyboard.
    pub fn open(&self, args: &[&str]) -> Window<'_> {
        let log = std::fs::File::create(self.log.path()).unwrap();
        let program = Command::new(env!("CARGO_BIN_EXE_astar-chase"))
            .args(args)
            .current_dir(self.home())
            .env("DISPLAY", &self.display)
            .env("HOME", self.home())
            .env("XDG_CONFIG_HOME", self.home().join("config"))
            .env("XDG_DATA_HOME", self.home().join("data"))
            .env("XDG_RUNTIME_DIR", self.home())
            .env_remove("PULSE_SERVER")
            .env_remove("PULSE_RUNTIME_PATH")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        let mut window = Window {
            desktop: self,
            program,
            id: String::new(),
        };
        window.id = wait_for("the window", || {
            assert_eq!(window.program.try_wait().unwrap(), None, "it has ended");
            let found = self.run(
                "xdotool",
                &["search", "--onlyvisible", "--name", "^astar-chase"],
            )?;
            Some(String::from_utf8(found).unwrap().trim().to_owned())
        });
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window.wait_until("the first frame", |shot| {
            shot.0.pixels().any(|pixel| pixel != shot.0.get_pixel(0, 0))
        });
        window
    }

    /// Sets the keyboard's layouts, with setxkbmap's `args`.
    pub fn set_layout(&self, args: &[&str]) {
        assert!(self.run("setxkbmap", args).is_some());
    }

    /// What is on the clipboard in `format`, if anything.
    pub fn clipboard(&self, format: &str) -> Option<String> {
        let bytes = self.run("xclip", &["-o", "-selection", "clipboard", "-t", format])?;
        String::from_utf8(bytes).ok()
    }

    /// The output of a tool, if it succeeds.
    fn run(&self, tool: &str, args: &[&str]) -> Option<Vec<u8>> {
        let mut command = Command::new(tool);
        let output = command.args(args).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("{tool}: {error}"));
        output.status.success().then_some(output.stdout)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // The test harness shows this if the test has failed.
        eprint!("{}", self.printed());
        // Asked rather than killed, so that it removes its socket.
        self.run("sh", &["-c", &format!("kill {}", self.server.id())]);
        self.server.wait().unwrap();
    }
}

/// The running program.
pub struct Window<'a> {
    desktop: &'a Desktop,
    program: Child,
    id: String,
}

impl Window<'_> {
    /// Runs xdotool commands such as `keydown Right` or `mousemove 5 5 mousedown 1`.
    /// The window is at the display's top left corner.
    pub fn xdotool(&self, commands: &str) {
        let args: Vec<&str> = commands.split_whitespace().collect();
        let done = self.desktop.run("xdotool", &args);
        assert!(done.is_some(), "xdotool {commands} failed");
    }

    /// Taps keys by their X names, such as `Up Up space ctrl+s`.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Clicks at a pixel, slowly enough for egui to see the pointer arrive.
    pub fn click(&self, (x, y): (u32, u32)) {
        self.xdotool(&format!(
            "mousemove {x} {y} sleep 0.15 mousedown 1 sleep 0.1 mouseup 1"
        ));
    }

    pub fn screenshot(&self) -> Shot {
        let args = ["-silent", "-window", &self.id, "-depth", "8", "ppm:-"];
        let bytes = self.desktop.run("import", &args).expect("a screenshot");
        Shot(image::load_from_memory(&bytes).unwrap().into_rgb8())
    }

    /// The first screenshot for which `shows` holds.
    #[track_caller]
    pub fn wait_until(&self, what: &str, mut shows: impl FnMut(&Shot) -> bool) -> Shot {
        wait_for(what, || Some(self.screenshot()).filter(&mut shows))
    }

    /// Sends SIGTERM and waits for the program to end.
    pub fn terminate(mut self) {
        self.signal("TERM");
        wait_for("the program to end", || self.program.try_wait().unwrap());
    }

    /// Sends the program the signal called `name`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.program.id());
        self.desktop.run("sh", &["-c", &kill]).unwrap();
    }

    /// Presses Ctrl+Q and checks that the program ends with status 0.
    pub fn quit(self) {
        self.quit_with("ctrl+q");
    }

    pub fn quit_with(mut self, keys: &str) {
        self.keys(keys);
        let status = wait_for("the program to end", || self.program.try_wait().unwrap());
        assert_eq!(status.code(), Some(0));
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}

/// The window's pixels.
#[derive(PartialEq)]
pub struct Shot(pub image::RgbImage);

impl Shot {
    /// Whether the pixel has `colour`, give or take rounding.
    pub fn has(&self, (x, y): (u32, u32), colour: Rgba) -> bool {
        let mut channels = self.0.get_pixel(x, y).0.into_iter().zip(colour.to_array());
        channels.all(|(seen, wanted)| seen.abs_diff(wanted) <= 3)
    }

    /// Each pixel of `colour`, in reading order.
    pub fn find(&self, colour: Rgba) -> impl Iterator<Item = (u32, u32)> {
        let pixels = self.0.enumerate_pixels().map(|(x, y, _)| (x, y));
        pixels.filter(move |&pixel| self.has(pixel, colour))
    }
}
