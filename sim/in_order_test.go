package sim

import (
	"context"
	"fmt"
	"slices"
	"testing"
)

func TestTasksSideBySideKeepTheirOrder(t *testing.T) {
	tasks, s := []int{0, 1, 2, 3}, Sampling{Workers: 4}
	// Each ends only after the next, so they end in reverse.
	reversed := func(fail func(task int) error) ([]int, error) {
		ended := []chan struct{}{make(chan struct{}), make(chan struct{}), make(chan struct{}), make(chan struct{})}
		return SideBySide(t.Context(), tasks, s, func(_ context.Context, task int) (int, error) {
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
