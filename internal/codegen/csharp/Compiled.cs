// Checks a formula and turns its tree into a list of steps, so that nothing has to recurse.
//
// The nodes are in post-order, so running them in turn on a stack of values works the formula out.
// Where an operation must act between its operands, as `if` does, the operand's step says so.

namespace GameData.Gas
{
    using global::System;
    using static NodeOp;

    /// <summary>What happens after a step, on behalf of its parent.</summary>
    enum Then : byte { Next, Branch, SkipElse, And, Or, Store, StartSum, AddTerm, LookUp }

    struct Instruction
    {
        public NodeOp Op;
        public NodeType Type;
        public NodeSide Side;
        public Then Then;
        public int A, B, C, Id, Parent;
        public double Number;
        public string[] Path;  // of a look-up, from the row to the value
        public Column Cells;   // the column that the path starts in, unless it is the field of a case
        public int Keys;       // how many the look-up has: those of the row, and then those of the path

        public int Operand(int place) => place == 0 ? A : place == 1 ? B : C;
    }

    public readonly partial struct NodeRow
    {
        internal Column Field(string name) => columns.Field(name);
    }

    sealed class Compiled
    {
        /// <summary>While a sum runs, the stack holds its from, to, count, term and total.</summary>
        public const int SumState = 5;
        const int InputCount = 11;

        public Instruction[] Steps;
        public int Locals, Depth, Variables;
        public bool ReadsSource, ReadsTarget;
        public const NodeOp ChargesOp = Log10 + 3; // which the code of a game in format 1 has no word for
        public bool ReadsFight; // a position, a count of units or the subject of a trigger

        /// <summary>Returns null unless the formula is a well-typed tree whose ids all lead somewhere.</summary>
        public static Compiled Of(Binder b, FormulaRow formula)
        {
            Elements<NodeRow> nodes = formula.Nodes;
            if (nodes.Count == 0 || formula.Locals < 0 || formula.Locals > nodes.Count) return null;
            var compiled = new Compiled { Steps = new Instruction[nodes.Count], Locals = (int)formula.Locals };
            var trees = new Tree[nodes.Count];     // below each node
            var owners = new int[compiled.Locals]; // of each slot; no owner is node 0
            for (int i = 0; i < nodes.Count; i++)
            {
                if (!compiled.Read(nodes[i], i) || !compiled.IsWellTyped(i) || !compiled.Adopt(i, trees)) return null;
                if (!compiled.LeadsSomewhere(b, nodes[i], i, owners)) return null;
            }
            Tree whole = trees[nodes.Count - 1];
            compiled.Depth = whole.Depth;
            return whole.First == 0 && compiled.Steps[nodes.Count - 1].Op != Key && compiled.LocalsAreInScope(owners) ? compiled : null;
        }

        struct Tree
        {
            public int First, Depth; // its first node, and how deep the stack gets
        }

        bool Read(NodeRow node, int index)
        {
            if (Math.Min(node.A, Math.Min(node.B, node.C)) < -1 || Math.Max(node.A, Math.Max(node.B, node.C)) >= index) return false;
            if (node.Id < int.MinValue || node.Id >= int.MaxValue) return false;
            Steps[index] = new Instruction
            {
                Op = node.Op, Type = node.Type, Side = node.Side, A = (int)node.A, B = (int)node.B, C = (int)node.C, Id = (int)node.Id,
                Number = node.Op == Text ? node.Field("text").Code(node.RowIndex) : node.Number,
            };
            ReadsFight |= node.Op > Log10 && node.Op != ChargesOp || node.Side > NodeSide.Item;
            if (node.Op >= NodeOp.Attribute && node.Op <= Cooldown && node.Op != Is || node.Op == ChargesOp)
            {
                ReadsSource |= node.Side == NodeSide.Source;
                ReadsTarget |= node.Side == NodeSide.Target;
            }
            return true;
        }

        // A letter for the result and then for each operand: n a number, b a boolean, t a text, k a chain
        // of keys, * any value, = any value but the same at each =. An operand before ? may be absent.
        static string Signature(NodeOp op) => op switch
        {
            Text => "t",
            Input or NodeOp.Attribute or Base or Level or Xp or Points or StackCount or Remaining or Cooldown or ChargesOp => "n",
            Has or Is => "b",
            Step => "=*=",
            Lookup => "=k=?",
            Key => "**k?",
            If => "=b==",
            And or Or => "bbb",
            Not => "bb",
            Chance => "bn",
            Equal or NotEqual => "b==",
            Less or LessEqual or Greater or GreaterEqual => "bnn",
            Sum or Clamp or Lerp => "nnnn",
            Roll or Randint or NodeOp.Random or Add or Subtract or Multiply or Divide or Pow or Min or Max or Mod => "nnn",
            Curve or Negate or Abs or Floor or Ceil or Round or Trunc or Sqrt or Exp or Ln or Log10 => "nn",
            > Log10 => "nb?",
            _ => "*",
        };

        bool IsWellTyped(int index)
        {
            Instruction step = Steps[index];
            string letters = Signature(step.Op);
            NodeType? same = null;
            bool Matches(char letter, NodeType type) =>
                letter == '=' ? (same ??= type) == type : letter == '*' || letter == 'k' || letter == "nbt"[(int)type];
            char Letter(int place) => place < letters.Length ? letters[place] : ' ';
            for (int place = 0; place < 3; place++)
            {
                int operand = step.Operand(place);
                char letter = Letter(place + 1);
                bool hasNone = letter == ' ' || letter == '?';
                if (operand < 0 ? !hasNone && Letter(place + 2) != '?'
                    : hasNone || !Matches(letter, Steps[operand].Type) || letter == 'k' != (Steps[operand].Op == Key)) return false;
            }
            return Matches(letters[0], step.Type) && (step.Side != NodeSide.Item || step.Op == Has);
        }

        // Takes the operands, which must be the last subtrees, and works out how deep the stack gets.
        bool Adopt(int index, Tree[] trees)
        {
            NodeOp op = Steps[index].Op;
            int depth = op == Sum ? SumState : 1, first = index;
            for (int place = 2; place >= 0; place--)
            {
                int operand = Steps[index].Operand(place);
                if (operand < 0) continue;
                if (operand != first - 1) return false;
                first = trees[operand].First;
                int below = op == Sum && place == 2 ? SumState : ThenOf(op, 0) != Then.Next ? 0 : place;
                depth = Math.Max(depth, below + trees[operand].Depth);
                Steps[operand].Parent = index;
                Steps[operand].Then = ThenOf(op, place);
            }
            trees[index] = new Tree { First = first, Depth = depth };
            return true;
        }

        static Then ThenOf(NodeOp parent, int place) => (parent, place) switch
        {
            (If, 0) => Then.Branch,
            (If, 1) => Then.SkipElse,
            (Sum, 1) => Then.StartSum,
            (Sum, 2) => Then.AddTerm,
            (And, 0) => Then.And,
            (Or, 0) => Then.Or,
            (Step, 0) => Then.Store,
            (Lookup, 0) => Then.LookUp,
            _ => Then.Next,
        };

        bool LeadsSomewhere(Binder b, NodeRow node, int index, int[] owners)
        {
            Instruction step = Steps[index];
            bool Within(int count) => step.Id >= 0 && step.Id < count;
            bool IsRowOf(string table) => Within(b.Table(table).Elements);
            Column[] tables = b.File.Game.OwnTables;
            switch (step.Op)
            {
                case Number: return step.Type == NodeType.Number || step.Type == NodeType.Boolean && (step.Number == 0 || step.Number == 1);
                case Input: return Within(InputCount);
                case Variable:
                    Variables = Math.Max(Variables, step.Id + 1);
                    return step.Id >= 0;
                case NodeOp.Column: return false; // only in a table's checks, which do not ship
                case Local: return Within(Locals);
                case Step or Sum:
                    if (!Within(Locals) || owners[step.Id] != 0) return false;
                    owners[step.Id] = index;
                    return true;
                case NodeOp.Attribute or Base: return IsRowOf("gas.attributes");
                case Has or Is: return IsRowOf("gas.tags");
                case StackCount or Remaining: return IsRowOf("gas.effects");
                case Cooldown or ChargesOp: return IsRowOf("gas.abilities");
                case Curve: return IsRowOf("gas.curves");
                case Lookup: return Within(tables.Length) && CanLookUp(ref Steps[index], tables[step.Id], node.Text);
                default: return true;
            }
        }

        bool CanLookUp(ref Instruction step, Column table, string name)
        {
            int link = step.A;
            for (int part = 0; part < table.Key.Length; part++, link = Steps[link].B)
            {
                if (link < 0 || !Holds(table.KeyColumn(part), Steps[Steps[link].A].Type)) return false;
            }
            (step.Path, step.Keys) = (name.Split('.'), table.Key.Length);
            step.Cells = table.Field(step.Path[0]);
            if (step.Path.Length == 1 && step.Cells != null) return link < 0 && table.Key.Length > 0 && Holds(step.Cells, step.Type);
            // A longer path is checked as it is followed, because the fields of a union differ from row to row.
            foreach (string part in step.Path)
            {
                if (part != "[]" && part != "") continue;
                if (link < 0) return false;
                link = Steps[link].B;
                step.Keys++;
            }
            return link < 0 && table.Key.Length == 0 == (step.Path[0] == "") && (step.Path.Length > 1 || table.Fields.Length > 0 && table.Fields[0].Type == ColumnType.Union);
        }

        // Whether a formula reads a column's cells as this type. A reference is the key that it leads to.
        static bool Holds(Column c, NodeType type) => c != null && !c.IsList && HasElements(c, type);

        public static bool HasElements(Column c, NodeType type) => c.Type switch
        {
            ColumnType.Ref => Holds(c.Keys, type),
            ColumnType.Int or ColumnType.Float => type == NodeType.Number,
            ColumnType.Text or ColumnType.Enum or ColumnType.Union => type == NodeType.Text,
            ColumnType.Bool => type == NodeType.Boolean,
            _ => false,
        };

        // Only the body of a step or a sum reads its slot. The body is what lies just before it.
        bool LocalsAreInScope(int[] owners)
        {
            for (int index = 0; index < Steps.Length; index++)
            {
                if (Steps[index].Op != Local) continue;
                int place = owners[Steps[index].Id];
                Instruction owner = Steps[place];
                if (place <= index || index <= (owner.Op == Sum ? owner.B : owner.A) || Steps[owner.A].Type != Steps[index].Type) return false;
            }
            return true;
        }
    }
}
