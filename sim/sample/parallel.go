package sample

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
)

// maxWorkers keeps a mistyped --workers from filling the memory with worlds.
const maxWorkers = 512

// aheadPerWorker is how many tasks are queued for each worker: enough that none idles while the
// oldest task finishes. More would only hold their results in memory.
const aheadPerWorker = 8

func workersFor(asked int) int {
	if asked <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(asked, maxWorkers)
}

// A job is a task on its way through a worker.
type job[T, R any] struct {
	task   T
	done   chan struct{}
	result R
	err    error
}

// inOrder runs tasks in parallel and passes their results to visit in order, until it returns false.
// At most ahead tasks are started before the oldest is visited. If several fail, the first error is returned.
func inOrder[T, R any](ctx context.Context, workers, ahead int, tasks iter.Seq[T], do func(context.Context, T) (R, error), visit func(R) bool) error {
	jobs, waiting := make(chan *job[T, R], ahead), []*job[T, R](nil)
	working, stop := context.WithCancel(ctx)
	work := func() {
		for j := range jobs {
			if j.err = working.Err(); j.err == nil {
				j.result, j.err = do(working, j.task)
			}
			close(j.done)
		}
	}
	var running sync.WaitGroup
	defer func() {
		stop()
		close(jobs)
		running.Wait()
	}()
	next, release := iter.Pull(tasks)
	defer release()
	for started := 0; ; waiting = waiting[1:] {
		for len(waiting) < cap(jobs) {
			task, more := next()
			if !more {
				break
			}
			if started++; started <= workers {
				running.Go(work)
			}
			waiting = append(waiting, &job[T, R]{task: task, done: make(chan struct{})})
			jobs <- waiting[len(waiting)-1]
		}
		if len(waiting) == 0 {
			return nil
		}
		oldest := waiting[0]
		if <-oldest.done; oldest.err != nil || !visit(oldest.result) {
			return oldest.err
		}
	}
}

// Map runs tasks in parallel and returns their results in order. If several fail, the first error is returned.
func Map[T, R any](ctx context.Context, tasks []T, s Options, do func(context.Context, T) (R, error)) (results []R, err error) {
	err = inOrder(ctx, workersFor(s.Workers), len(tasks), slices.Values(tasks), do, func(result R) bool {
		if results = append(results, result); s.Progress != nil {
			s.Progress(int64(len(results)), int64(len(tasks)))
		}
		return true
	})
	return results, err
}

// Each runs tasks that sample, and passes their results to visit in order. Many tasks run in parallel
// with one worker each, and a few run one by one with all workers. Each task gets the Options for that.
func Each[T, R any](ctx context.Context, tasks []T, s Options, do func(context.Context, T, Options) (R, error), visit func(T, R)) error {
	const parts = 1000
	done := 0
	progress := func(part, whole int64) {
		if s.Progress != nil {
			s.Progress(int64(done)*parts+part*parts/whole, int64(len(tasks))*parts)
		}
	}
	finish := func(result R) bool {
		visit(tasks[done], result)
		done++
		progress(0, 1)
		return true
	}
	each := s
	if workers := workersFor(s.Workers); workers > 1 && len(tasks) >= 4*workers {
		each.Workers, each.Progress = 1, nil
		alone := func(ctx context.Context, task T) (R, error) { return do(ctx, task, each) }
		return inOrder(ctx, workers, aheadPerWorker*workers, slices.Values(tasks), alone, finish)
	}
	each.Progress = progress
	for _, task := range tasks {
		if err := ctx.Err(); err != nil {
			return err
		}
		result, err := do(ctx, task, each)
		if err != nil {
			return err
		}
		finish(result)
	}
	return nil
}
