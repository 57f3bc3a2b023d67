import asyncio
from inspect import iscoroutinefunction
from threading import current_thread

from django.contrib.sessions.models import Session
from django.utils import timezone

from lounge.realtime.messages import Changed
from lounge.server import jobs
from lounge.server.jobs import Job
from tests.support.processes import eventually, on_processes


def test_every_listed_job_runs_without_a_fault(lounge_db):
    Session.objects.create(session_key="expired", expire_date=timezone.now())

    async def scenario(registry):
        for job in jobs.all_jobs(registry.runtime, registry):
            on_the_loop = iscoroutinefunction(job.work)
            await (job.work() if on_the_loop else registry.runtime.run_queued(job.work))

    on_processes(scenario)
    assert not Session.objects.exists()


def test_a_plain_function_runs_on_a_database_thread_and_again_after_it_fails(caplog):
    threads = []

    def work():
        threads.append(current_thread().name)
        raise KeyError

    async def scenario(registry):
        repeating = asyncio.create_task(jobs.repeat(registry.runtime, Job(0, work)))
        await eventually(lambda: len(threads) > 1)
        repeating.cancel()

    on_processes(scenario)
    assert threads[0].startswith("lounge-database")
    assert "A background task failed" in caplog.text


def test_a_message_wakes_a_job_even_if_it_comes_during_a_run():
    runs = []

    async def scenario(registry):
        async def work():
            runs.append(True)
            if len(runs) == 1:
                registry.runtime.bus.publish("news", Changed())

        job = Job(jobs.HOUR, work, wake_on="news")
        repeating = asyncio.create_task(jobs.repeat(registry.runtime, job))
        await eventually(lambda: len(runs) == 2)
        registry.runtime.bus.publish("news", Changed())
        await eventually(lambda: len(runs) == 3)
        repeating.cancel()

    on_processes(scenario)
    assert len(runs) == 3
