package study

import "testing"

func TestEachTaskGetsShardsThatAreNumberedFromOne(t *testing.T) {
	for count := 1; count <= 7; count++ {
		for tasks := 1; tasks <= 10; tasks++ {
			load := make([]int, count)
			for task := range tasks {
				var workers []Shard
				for i := range count {
					if among, works := (Shard{Index: i + 1, Count: count}).Within(task, tasks); works {
						workers, load[i] = append(workers, among), load[i]+1
					}
				}
				for i := range max(1, len(workers)) {
					if len(workers) == 0 || workers[i] != (Shard{Index: i + 1, Count: len(workers)}) {
						t.Fatalf("task %d of %d, on %d shards, goes to %v", task, tasks, count, workers)
					}
				}
			}
			for i, got := range load {
				if want := (tasks + count - 1) / count; got != want {
					t.Errorf("shard %d of %d gets %d of %d tasks, want %d", i+1, count, got, tasks, want)
				}
			}
		}
	}
}
