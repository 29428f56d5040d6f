//! Stops the laptop from dozing off under a table, where the system has a program for that.

use std::process::{Child, Command, Stdio};

/// Asks for `ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED`: on battery, a laptop whose
/// display goes off sleeps whatever else was asked. It lasts as long as the thread that asked. The
/// double quotes are made from their code, since a command line may not keep them.
const POWERSHELL: &str = "$quote = [char]34; \
    $power = Add-Type -PassThru -Namespace Garou -Name Power -MemberDefinition \
    ('[DllImport(' + $quote + 'kernel32.dll' + $quote + ')] \
    public static extern uint SetThreadExecutionState(uint flags);'); \
    $null = $power::SetThreadExecutionState([uint32]2147483651); \
    $null = [Console]::In.ReadToEnd()";

pub struct Awake(Option<Child>);

fn keep_awake_command() -> Command {
    let mut command;
    if cfg!(windows) {
        command = Command::new("powershell.exe");
        command.args(["-NoProfile", "-NonInteractive", "-Command", POWERSHELL]);
    } else if cfg!(target_os = "macos") {
        command = Command::new("caffeinate");
        command.args(["-i", "cat"]);
    } else {
        command = Command::new("systemd-inhibit");
        command.args(["--what=idle:sleep", "--who=Garou", "--why=Hosting a table", "cat"]);
    }
    command
}

impl Awake {
    /// The program holds its lock while it reads a pipe, so it ends however Garou does.
    pub fn keep() -> Self {
        let mut command = keep_awake_command();
        #[cfg(windows)]
        {
            // Sharing Garou's console, PowerShell would reset its modes.
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        Self(command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok())
    }
}

impl Drop for Awake {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
