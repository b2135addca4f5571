// Times a bundle against its JSON, for bench_test.go.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using GameData;
using GameData.Gas;

byte[] data = File.ReadAllBytes(args[0]), text = File.ReadAllBytes(args[1]);
long before = GC.GetAllocatedBytesForCurrentThread();
Bundle bundle = null;
double firstOpen = Once(() => bundle = Bundle.Open(data));
double memory = 1 + (double)(GC.GetAllocatedBytesForCurrentThread() - before) / data.Length;
void Parse() => JsonSerializer.Deserialize<Dictionary<string, List<Row>>>(text);
double firstParse = Once(Parse), open = Median(() => Bundle.Open(data)), parse = Median(Parse);
Console.WriteLine($"{open} open-ms {parse} json-ms {open / parse} open/json {memory} memory/file {firstOpen} first-open-ms {firstParse} first-json-ms");

var unit = new Unit();
Each("key", i => bundle.Tables.Table7.Find(1 + i * 7919L % 5000).Value.Attack);
Each("curve", i => bundle.Curves[0].At(i % 50 / 10.0));
Each("magnitude", i => bundle.Magnitudes[0].Evaluate(new Inputs { Source = unit, Target = unit, Rank = 2.5 }).Value);

static double Once(Action work)
{
    var watch = Stopwatch.StartNew();
    work();
    return watch.Elapsed.TotalMilliseconds;
}

static double Median(Action work) => Enumerable.Range(0, 9).Select(_ => Once(work)).OrderBy(time => time).ElementAt(4);

static void Each(string name, Func<int, double> work)
{
    const int count = 200000;
    void Run()
    {
        for (int i = 0; i < count; i++) work(i);
    }
    double time = Median(Run) * 1e6 / count;
    long start = GC.GetAllocatedBytesForCurrentThread();
    Run();
    long allocated = GC.GetAllocatedBytesForCurrentThread() - start;
    Console.WriteLine($"{time} {name}-ns {allocated} {name}-bytes");
}

sealed class Unit : IActor
{
    public int Level => 1;
    public double Value(AttributeId id) => 80;
    public bool Has(TagId id) => false;
}

sealed class Row
{
    public long id { get; set; }
    public string name { get; set; }
    public string text { get; set; }
    public string kind { get; set; }
    public long level { get; set; }
    public long hp { get; set; }
    public double attack { get; set; }
    public double rate { get; set; }
    public bool flag { get; set; }
    public long big { get; set; }
    public long[] codes { get; set; }
    public long link { get; set; }
}
