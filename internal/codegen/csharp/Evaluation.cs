// Works out formulas and magnitudes.

namespace GameData.Gas
{
    using global::System;
    using global::System.Buffers;
    using static Arithmetic;

    public readonly partial struct FormulaRow
    {
        public Result Evaluate(in Inputs inputs) => Evaluation.Of(columns.File.Game, this, inputs);
    }

    public readonly partial struct MagnitudeRow
    {
        /// <summary>The inputs have one variable for each of its params, in their order.</summary>
        public Result Evaluate(in Inputs inputs)
        {
            Result Failure(in MagnitudeRow m, Problem problem, string reason) => new Result(problem, "magnitudes." + m.Name, reason);
            int given = inputs.Variables?.Length ?? 0;
            if (!(Formula is FormulaRow formula))
                return Failure(this, Problem.MissingField, Text + " cannot be worked out alone: it reads a name of the asset that uses it, or a param that is no number");
            if (given < Params.Count) return Failure(this, Problem.MissingField, Params[given] + " is a parameter, and is not given");
            if (given > Params.Count) return Failure(this, Problem.OutOfRange, $"it has {Params.Count} params, and {given} are given");
            return formula.Evaluate(inputs);
        }
    }

    /// <summary>One run of a formula. Its state is on the caller's stack, so an actor may start another.</summary>
    ref struct Evaluation
    {
        const int MaxSumTerms = 1_000_000, MaxDice = 10_000, UsualRoom = 256;

        // Where a running sum's state is, below the top of the stack.
        const int From = -5, To = -4, Count = -3, Term = -2, Total = -1;

        Game game;
        FormulaRow formula;
        Instruction[] steps;
        Span<double> values; // the slots of the locals, and then the stack
        int top, next, terms;
        Result failure;

        public static Result Of(Game game, FormulaRow formula, in Inputs inputs)
        {
            Compiled program = game.Programs[formula.RowIndex];
            int room = program.Locals + program.Depth;
            double[] rented = room > UsualRoom ? ArrayPool<double>.Shared.Rent(room) : null;
            Span<double> values = rented == null ? stackalloc double[room] : rented;
            var run = new Evaluation { game = game, formula = formula, steps = program.Steps, values = values, top = program.Locals };
            Result result = run.Run(program, inputs) ? new Result(run.Pop()) : run.failure;
            if (rented != null) ArrayPool<double>.Shared.Return(rented);
            return result;
        }

        bool Run(Compiled program, in Inputs inputs)
        {
            if (program.ReadsFight) return Missing("a whole fight");
            if (program.ReadsSource && inputs.Source == null) return Missing("the source");
            if (program.ReadsTarget && inputs.Target == null) return Missing("the target");
            if ((inputs.Variables?.Length ?? 0) < program.Variables) return Missing(game.VariableName(formula, inputs.Variables?.Length ?? 0));
            while (next < steps.Length)
            {
                int index = next++;
                if (!Execute(index, inputs) || steps[index].Then != Then.Next && !Follow(steps[index])) return false;
            }
            return true;
        }

        bool Fail(Problem problem, string reason)
        {
            failure = new Result(problem, formula.Path, reason);
            return false;
        }

        bool Missing(string what) => Fail(Problem.MissingField, what + " is read, and none is given");

        bool FailAt(int index, Problem problem, double a, double b, string reason)
        {
            NodeRow node = formula.Nodes[index];
            string operands = node.B >= 0 ? FormattableString.Invariant($"({a}, {b})") : node.A >= 0 ? FormattableString.Invariant($"({a})") : "";
            return Fail(problem, $"{node.Field("op").Text(node.RowIndex)}{operands} {reason}");
        }

        // Each operation checks its own result, so that min or a comparison cannot hide a division by zero.
        bool Push(int index, double x, double a = 0, double b = 0)
        {
            values[top++] = x;
            return double.IsFinite(x) || FailAt(index, Problem.NotFinite, a, b, "is not a finite number");
        }

        double Pop() => values[--top];

        bool Execute(int index, in Inputs inputs)
        {
            ref Instruction step = ref steps[index];
            switch (step.Op)
            {
                case NodeOp.Number or NodeOp.Text: return Push(index, step.Number);
                case NodeOp.Variable: return Push(index, inputs.Variables[step.Id]);
                case NodeOp.Local: return Push(index, values[step.Id]);
                case NodeOp.Input: return ReadInput(step.Id, inputs) is double x ? Push(index, x) : Missing(InputNames[step.Id]);
                case NodeOp.Is: return AskTags(index, inputs.EffectTags, "EffectTags");
                case NodeOp.Step or NodeOp.Lookup or NodeOp.Key or NodeOp.If or NodeOp.And or NodeOp.Or:
                    return true; // Follow has done their work
                case NodeOp.Sum:
                    (double total, double from, double to) = (values[top + Total], values[top + From], values[top + To]);
                    top -= Compiled.SumState;
                    return Push(index, total, from, to);
            }
            if (step.Side == NodeSide.Item) return AskTags(index, inputs.ItemTags, "ItemTags");
            if (step.A < 0) return AskActor(index, step.Side == NodeSide.Target ? inputs.Target : inputs.Source);
            double c = step.C >= 0 ? Pop() : 0, b = step.B >= 0 ? Pop() : 0, a = Pop();
            if (step.Op >= NodeOp.Chance && step.Op <= NodeOp.Random) return Roll(index, inputs.Roller, a, b);
            return Push(index, Calculate(step, a, b, c), a, b);
        }

        static readonly string[] InputNames = { "rank", "stacks", "time", "amount", "dealt", "absorbed", "overkill", "x", "rate", "item_level", "level" };

        static double? ReadInput(int id, in Inputs inputs) => id switch
        {
            0 => inputs.Rank ?? 1,
            1 => inputs.Stacks ?? 1,
            2 => inputs.Time,
            3 => inputs.Amount,
            4 => inputs.Dealt,
            5 => inputs.Absorbed,
            6 => inputs.Overkill,
            7 => inputs.X,
            8 => inputs.Rate,
            9 => inputs.ItemLevel,
            _ => inputs.Level,
        };

        bool AskTags(int index, TagId[] tags, string member)
        {
            if (tags == null) return Missing(member);
            foreach (TagId tag in tags)
            {
                if (game.Tags.Get(tag).Matches(game.Tags[steps[index].Id].Id)) return Push(index, 1);
            }
            return Push(index, 0);
        }

        bool AskActor(int index, IActor actor)
        {
            ref Instruction step = ref steps[index];
            double x = ReadActor(step, actor);
            if (double.IsFinite(x)) return Push(index, x);
            if (step.Op == NodeOp.Attribute) return Fail(Problem.NotFinite, game.Attributes[step.Id].Name + " is not a finite number");
            string member = step.Op == Compiled.ChargesOp ? "Charges" : MemberNames[step.Op - NodeOp.Attribute];
            return Fail(Problem.MissingField, $"IActor.{member} is not implemented, or gives no number");
        }

        static readonly string[] MemberNames = { "Value", "Base", "Level", "Xp", "Points", "Has", "", "StackCount", "Remaining", "Cooldown" };

        double ReadActor(in Instruction step, IActor actor) => step.Op switch
        {
            NodeOp.Attribute => actor.Value(game.Attributes[step.Id].Id),
            NodeOp.Base => actor.Base(game.Attributes[step.Id].Id),
            NodeOp.Level => actor.Level,
            NodeOp.Xp => actor.Xp,
            NodeOp.Points => actor.Points,
            NodeOp.Has => Truth(actor.Has(game.Tags[step.Id].Id)),
            NodeOp.StackCount => actor.StackCount(game.Effects[step.Id]),
            NodeOp.Remaining => actor.Remaining(game.Effects[step.Id]),
            Compiled.ChargesOp => actor.Charges(game.Abilities[step.Id]),
            _ => actor.Cooldown(game.Abilities[step.Id]),
        };

        bool AreEqual(in Instruction step, double a, double b) =>
            steps[step.A].Type == NodeType.Text ? game.File.Text(game.TextNumber(a)).SequenceEqual(game.File.Text(game.TextNumber(b))) : a == b;

        double Calculate(in Instruction step, double a, double b, double c) => step.Op switch
        {
            NodeOp.Curve => game.Curves[step.Id].At(a),
            NodeOp.Not => Truth(a == 0),
            NodeOp.Equal => Truth(AreEqual(step, a, b)),
            NodeOp.NotEqual => Truth(!AreEqual(step, a, b)),
            NodeOp.Less => Truth(a < b),
            NodeOp.LessEqual => Truth(a <= b),
            NodeOp.Greater => Truth(a > b),
            NodeOp.GreaterEqual => Truth(a >= b),
            NodeOp.Add => a + b,
            NodeOp.Subtract => a - b,
            NodeOp.Multiply => Product(a, b),
            NodeOp.Divide => a / b,
            NodeOp.Negate => WithoutNegativeZero(-a),
            NodeOp.Pow => Pow(a, b),
            NodeOp.Min => Least(a, b),
            NodeOp.Max => Greatest(a, b),
            NodeOp.Abs => Math.Abs(a),
            NodeOp.Floor => Floor(a),
            NodeOp.Ceil => Ceil(a),
            NodeOp.Round => Round(a),
            NodeOp.Trunc => Trunc(a),
            NodeOp.Clamp => Least(Greatest(a, b), c),
            NodeOp.Lerp => Lerp(a, b, c),
            NodeOp.Mod => Mod(a, b),
            NodeOp.Sqrt => Math.Sqrt(a),
            NodeOp.Exp => Math.Exp(a),
            NodeOp.Ln => Math.Log(a),
            NodeOp.Log10 => Snap(Math.Log10(a)),
            _ => double.NaN,
        };

        bool Roll(int index, IRoller roller, double a, double b)
        {
            const string noPick = "has no number to pick, or too many";
            if (roller == null) return Missing("a roller");
            switch (steps[index].Op)
            {
                case NodeOp.Chance: return Push(index, Truth(a >= 1 || a > 0 && roller.Chance(a)));
                case NodeOp.Random:
                    if (b < a || !double.IsFinite(b - a)) return FailAt(index, Problem.OutOfRange, a, b, noPick);
                    return Push(index, a == b ? a : roller.Random(a, b), a, b);
                case NodeOp.Randint:
                    double low = Ceil(a), high = Floor(b);
                    if (high < low || low < -MaxWhole || high > MaxWhole) return FailAt(index, Problem.OutOfRange, a, b, noPick);
                    return Push(index, low == high ? low : roller.RandInt((long)low, (long)high), a, b);
            }
            double count = Snap(a), sides = Snap(b);
            if (count > MaxDice) return FailAt(index, Problem.Limit, a, b, "has more than the limit of 10000 dice");
            if (count < 0 || sides < 1 || !IsWhole(count) || !IsWhole(sides) || Greatest(count, 1) * sides > MaxWhole)
                return FailAt(index, Problem.OutOfRange, a, b, "needs a whole number of dice from 0 and a whole number of sides from 1");
            return Push(index, count == 0 || sides == 1 ? count : roller.Dice((long)count, (long)sides), a, b);
        }

        bool Follow(in Instruction step)
        {
            ref Instruction parent = ref steps[step.Parent];
            switch (step.Then)
            {
                case Then.Branch:
                    if (Pop() == 0) next = parent.B + 1;
                    return true;
                case Then.And or Then.Or:
                    if (Pop() != 0 != (step.Then == Then.Or)) return true;
                    values[top++] = Truth(step.Then == Then.Or);
                    break;
                case Then.Store:
                    values[parent.Id] = Pop();
                    return true;
                case Then.StartSum: return StartSum(step.Parent);
                case Then.AddTerm:
                    double term = Pop();
                    values[top + Total] += term;
                    values[top + Term]++;
                    return NextTerm(parent);
                case Then.LookUp: return LookUp(step.Parent);
            }
            next = step.Parent;
            return true;
        }

        bool StartSum(int index)
        {
            double to = Snap(Pop()), from = Snap(Pop()), count = Greatest(Floor(to - from) + 1, 0);
            if (!(count <= MaxSumTerms - terms)) return FailAt(index, Problem.Limit, from, to, "takes this formula past the limit of 1000000 terms");
            terms += (int)count;
            top += Compiled.SumState;
            (values[top + From], values[top + To], values[top + Count], values[top + Term], values[top + Total]) = (from, to, count, 0, 0);
            return NextTerm(steps[index]);
        }

        bool NextTerm(in Instruction sum)
        {
            values[sum.Id] = values[top + From] + values[top + Term];
            next = values[top + Term] < values[top + Count] ? sum.B + 1 : sum.C + 1;
            return true;
        }

        bool LookUp(int index)
        {
            ref Instruction lookup = ref steps[index];
            Column table = game.OwnTables[lookup.Id], c = null;
            var search = new Search(table);
            int link = lookup.A, key = top -= lookup.Keys;
            for (int part = 0; part < table.Key.Length; part++, link = steps[link].B) search = Narrow(search, link, values[key++]);
            int row = search.Index;
            if (row < 0) return lookup.B >= 0 || Fail(Problem.UnknownName, table.Name + " has no row with this key");
            bool isWhole = false; // whether row is one of the column's lists, and not one of its elements
            foreach (string step in lookup.Path)
            {
                if (step == "") // of a single table
                {
                    (link, key) = (steps[link].B, key + 1);
                    continue;
                }
                if (isWhole != (step == "[]" || step == "len()")) return Unreadable(table);
                if (step == "len()") return PushWhole(index, NodeType.Number, c.End(row) - c.Start(row));
                if (step == "number()") return c != null ? PushNumberOf(index, c, row) : Unreadable(table);
                if (step == "[]")
                {
                    double x = Snap(values[key]);
                    if (c.Type == ColumnType.Map) row = EntryOf(c, row, link, values[key]);
                    else if (steps[steps[link].A].Type != NodeType.Number || x < 1 || !IsWhole(x)) return Fail(Problem.OutOfRange, table.Name + " numbers the entries of a list 1, 2, 3 and so on");
                    else row = x > c.End(row) - c.Start(row) ? -1 : c.Start(row) + (int)x - 1;
                    (link, key, isWhole) = (steps[link].B, key + 1, false);
                    if (row >= 0 && c.Type != ColumnType.Nested && c.Type != ColumnType.Map) continue;
                    c = row < 0 ? null : c.Fields[c.Fields.Length - 1];
                }
                else if (c == null) c = lookup.Cells ?? FieldOf(table, ref row, step);
                else if (c.Type == ColumnType.Record) c = FieldOf(c, ref row, step);
                else return PushFlag(index, c, row, step);
                if (c == null || c.IsNull(row)) return lookup.B >= 0 || Fail(Problem.UnknownName, table.Name + " has a blank there");
                isWhole = c.IsList;
            }
            if (c == null || isWhole || !Compiled.HasElements(c, lookup.Type)) return Unreadable(table);
            for (; c.Type == ColumnType.Ref; c = c.Keys) row = c.Code(row);
            if (c.Type == ColumnType.Int) return PushWhole(index, NodeType.Number, c.Int(row));
            next = index;
            return Push(index, c.Type == ColumnType.Float ? c.Float(row) : c.TextNumber(row));
        }

        bool Unreadable(Column table) => Fail(Problem.UnknownName, table.Name + " has nothing there that a formula can read");

        Search Narrow(Search search, int link, double key) => steps[steps[link].A].Type switch
        {
            NodeType.Text => search.ByText(game.TextNumber(key)),
            NodeType.Boolean => search.By(key != 0),
            _ => search.By(Snap(key)),
        };

        // The entry that a row of a map has under a key, or -1. An enum's words are not in order there.
        int EntryOf(Column map, int row, int link, double key)
        {
            Column keys = map.Fields[0];
            if (!Compiled.HasElements(keys, steps[steps[link].A].Type)) return -1;
            if (keys.Type != ColumnType.Enum) return Narrow(new Search(map, map.Start(row), map.End(row)), link, key).Index;
            for (int i = map.Start(row); i < map.End(row); i++)
            {
                if (keys.Utf8(i).SequenceEqual(game.File.Text(game.TextNumber(key)))) return i;
            }
            return -1;
        }

        // The field of a record that has a name, or null. If it is a field of the record's case, the row changes.
        static Column FieldOf(Column record, ref int row, string name)
        {
            foreach (Column field in record.Fields)
            {
                if (field.Name == name) return field;
            }
            Column union = record.Fields.Length > 0 ? record.Fields[0] : null;
            if (union == null || union.Type != ColumnType.Union || union.Code(row) < 0) return null;
            Column own = union.Fields[union.Code(row)];
            row = union.CaseRows[row];
            return FieldOf(own, ref row, name);
        }

        bool PushNumberOf(int index, Column c, int element)
        {
            for (; c.Type == ColumnType.Ref && c.Keys != null; c = c.Keys) element = c.Code(element);
            return c.Type switch
            {
                ColumnType.Enum => PushWhole(index, NodeType.Number, c.Number(c.Code(element))),
                ColumnType.Date => PushWhole(index, NodeType.Number, c.Code(element)),
                ColumnType.Flags or ColumnType.DateTime => PushWhole(index, NodeType.Number, c.Int(element)),
                _ => Unreadable(game.OwnTables[steps[index].Id]),
            };
        }

        bool PushFlag(int index, Column flags, int element, string name)
        {
            Span<byte> utf8 = name.Length <= UsualRoom ? stackalloc byte[3 * name.Length] : new byte[3 * name.Length];
            utf8 = utf8.Slice(0, global::System.Text.Encoding.UTF8.GetBytes(name, utf8));
            for (int word = 0; word < flags.WordCount && flags.Type == ColumnType.Flags; word++)
            {
                long flag = flags.Number(word);
                if (game.File.Text(flags.FirstWord + word).SequenceEqual(utf8)) return PushWhole(index, NodeType.Boolean, (flags.Int(element) & flag) == flag ? 1 : 0);
            }
            return Unreadable(game.OwnTables[steps[index].Id]);
        }

        // Ends a look-up with its value.
        bool PushWhole(int index, NodeType type, long whole)
        {
            Column table = game.OwnTables[steps[index].Id];
            if (type != steps[index].Type) return Unreadable(table);
            next = index;
            if (whole >= -MaxWhole && whole <= MaxWhole) return Push(index, whole);
            return Fail(Problem.OutOfRange, table.Name + " has a cell with too many digits to calculate with exactly");
        }
    }
}
