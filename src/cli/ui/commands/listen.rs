//! `ojkit listen`.

use super::{Status, import};
use crate::os::interrupt;
use crate::tasks::import::listen::{self, Arrival, Listener};
use crate::tasks::import::{Request, Supplier};
use crate::ui::here;
use crate::ui::report::{self, notes, say};
use anyhow::Result;
use std::time::{Duration, Instant};

const SILENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// The default is one that the extension sends to unasked; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = listen::DEFAULT_PORT)]
    port: u16,
    /// Stop after one problem or one whole contest
    #[arg(long)]
    once: bool,
    /// Name problems by contest and letter, such as abc300_a or cf2051_d1
    #[arg(long)]
    contest_names: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    here::workspace()?;
    interrupt::listen();
    let listener = Listener::start(args.port)?;
    say!("Listening on {}; click the button in your browser. Ctrl-C stops.", listener.address);
    say!("{}", notes::buttons(listener.address));
    let request = Request { contest_names: args.contest_names, ..Request::default() };
    let (mut all_added, mut is_done) = (true, false);
    // Of a contest that has come in part: when its last problem came, and the count so far.
    let mut unfinished: Option<(Instant, String)> = None;
    while !is_done && !interrupt::requested() {
        if let Some((_, count)) = unfinished.take_if(|(since, _)| since.elapsed() > SILENCE) {
            say!("{count} problems have come; waiting for the rest.");
        }
        let Some(arrival) = listener.next(Duration::from_millis(50)) else { continue };
        if let Arrival::Problem { batch_size, position, .. } = arrival {
            let count = format!("{position} of {batch_size}");
            unfinished = (position < batch_size).then(|| (Instant::now(), count));
            is_done = args.once && unfinished.is_none();
        }
        all_added &= take(arrival, &request);
    }
    // The extension was told that these arrived, and will not send them again.
    for arrival in listener.stop() {
        all_added &= take(arrival, &request);
    }
    Ok(match all_added {
        _ if interrupt::requested() => Status::Code(interrupt::EXIT_CODE),
        true => Status::Passed,
        false => Status::CouldNotJudge,
    })
}

/// False if a problem could not be added.
fn take(arrival: Arrival, request: &Request) -> bool {
    let problem = match arrival {
        Arrival::Problem { problem, .. } => problem,
        Arrival::Refused(why) => {
            report::warn(format!("refused a request: {why}"));
            return true;
        }
    };
    let title = problem.title.clone();
    let added = interrupt::shielded(|| {
        // Bins come and go while we wait.
        let workspace = here::quiet_workspace()?;
        import::add(&workspace, Supplier::Browser(problem), request)
    });
    added.map_err(|error| report::error(&error.context(format!("cannot add `{title}`")))).is_ok()
}
