package sample

import (
	"context"
	"fmt"
	"slices"
	"testing"
)

func TestBlocksDoNotDependOnWhereTheyStartOrEnd(t *testing.T) {
	all := slices.Collect(Blocks(0, MaxRuns))
	if len(all) > 10_000 || all[0] != (Block{0, 200}) || all[len(all)-1].To != MaxRuns {
		t.Fatalf("%d blocks, from %v to %v", len(all), all[0], all[len(all)-1])
	}
	if got := slices.Collect(Blocks(all[95].From, all[300].To)); !slices.Equal(got, all[95:301]) {
		t.Errorf("got %v", got)
	}
}

func TestParallelTasksKeepTheirOrder(t *testing.T) {
	tasks, s := []int{0, 1, 2, 3}, Options{Workers: 4}
	// Each ends only after the next, so they end in reverse.
	reversed := func(fail func(task int) error) ([]int, error) {
		ended := []chan struct{}{make(chan struct{}), make(chan struct{}), make(chan struct{}), make(chan struct{})}
		return Map(t.Context(), tasks, s, func(_ context.Context, task int) (int, error) {
			defer close(ended[task])
			if task+1 < len(ended) {
				<-ended[task+1]
			}
			return task, fail(task)
		})
	}
	if got, err := reversed(func(int) error { return nil }); err != nil || !slices.Equal(got, tasks) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := reversed(func(task int) error { return fmt.Errorf("task %d", task) }); err == nil || err.Error() != "task 0" {
		t.Errorf("got %v", err)
	}
}
