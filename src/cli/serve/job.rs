//! Runs one request of the app on a thread of its own.
//!
//! The reply is lines of JSON: progress ten times a second, then the answer. When a line cannot be
//! sent, the page has pressed Stop or gone away, and the job is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http_body_util::channel::{Channel, Sender};
use hyper::body::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;

use crate::api::progress::{LatestProgress, SECONDS_BETWEEN_REPORTS};
use crate::api::refusal::Refusal;
use crate::app;
use crate::cli::{Flags, session};
use crate::error::Error;
use crate::limits;

pub struct Jobs {
    places: Arc<Semaphore>,
    flags: Flags,
}

impl Jobs {
    /// `--time-limit` and `--threads` are for each job.
    pub fn new(flags: &Flags) -> Jobs {
        Jobs {
            places: Arc::new(Semaphore::new(limits::REQUESTS_AT_ONCE)),
            flags: flags.clone(),
        }
    }

    /// Room for one more job, unless too many are running.
    pub fn place(&self) -> Option<OwnedSemaphorePermit> {
        self.places.clone().try_acquire_owned().ok()
    }

    /// Starts a job, and gives the body of its reply.
    pub fn start(&self, request: String, place: OwnedSemaphorePermit) -> Channel<Bytes> {
        let (abandoned, latest) = (Arc::new(AtomicBool::new(false)), LatestProgress::default());
        let is_abandoned = abandoned.clone();
        let control = latest
            .watch(session::control(&self.flags))
            .within(limits::REQUEST_SECONDS as f64);
        let control = control.stopping_when(move || is_abandoned.load(Ordering::Relaxed));
        let job = tokio::task::spawn_blocking(move || {
            let _place = place;
            app::respond(&request, &control)
        });
        let (lines, body) = Channel::new(1);
        tokio::spawn(async move {
            relay(job, &latest, lines).await;
            abandoned.store(true, Ordering::Relaxed);
        });
        body
    }
}

/// Sends progress and then the answer, for as long as the page listens.
async fn relay(mut job: JoinHandle<String>, latest: &LatestProgress, mut lines: Sender<Bytes>) {
    let interval = Duration::from_secs_f64(SECONDS_BETWEEN_REPORTS);
    loop {
        let (line, is_last) = match tokio::time::timeout(interval, &mut job).await {
            Ok(Ok(answer)) => (answer, true),
            Ok(Err(_)) => (crash(), true),
            Err(_) => (format!("{{\"progress\":{}}}", latest.json()), false),
        };
        if lines.send_data((line + "\n").into()).await.is_err() || is_last {
            return;
        }
    }
}

fn crash() -> String {
    let error = Error::new("Bocardo could not finish that");
    let error = error.hint("this is a fault in Bocardo; its terminal has the details");
    serde_json::to_string(&Refusal::from(&error)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_room_for_as_many_jobs_as_the_limit_and_no_more() {
        let jobs = Jobs::new(&Flags::default());
        let mut places: Vec<_> = (0..limits::REQUESTS_AT_ONCE)
            .map(|_| jobs.place())
            .collect();
        assert!(places.iter().all(Option::is_some) && jobs.place().is_none());
        places.pop();
        assert!(jobs.place().is_some());
    }
}
