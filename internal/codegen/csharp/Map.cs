// The entries of a map, read in place.

namespace GameData.Gas
{
    using global::System;
    using global::System.Collections;
    using global::System.Collections.Generic;

    /// <summary>The entries of a cell, in the order of their keys.</summary>
    public readonly struct Map<K, V> : IReadOnlyCollection<KeyValuePair<K, V>>
    {
        readonly Column column;
        readonly int start;
        readonly Func<Search, K, Search> find;

        internal Map(Column column, int start, int end, Func<Column, int, K> key, Func<Column, int, V> value, Func<Search, K, Search> find)
        {
            (this.column, this.start, this.find) = (column, start, find);
            Keys = new Elements<K>(column.Bound[0], start, end, key);
            Values = new Elements<V>(column.Bound[1], start, end, value);
        }

        public Elements<K> Keys { get; }
        public Elements<V> Values { get; }
        public int Count => Keys.Count;

        public V this[K key] => TryGetValue(key, out V value) ? value : throw new KeyNotFoundException();

        public bool ContainsKey(K key) => IndexOf(key) >= 0;

        public bool TryGetValue(K key, out V value)
        {
            int index = IndexOf(key);
            value = index < 0 ? default : Values[index - start];
            return index >= 0;
        }

        int IndexOf(K key) => Count == 0 ? -1 : find(new Search(column, start, start + Count), key).Index;

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<KeyValuePair<K, V>> IEnumerable<KeyValuePair<K, V>>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<KeyValuePair<K, V>>
        {
            readonly Map<K, V> map;
            int index;

            internal Enumerator(Map<K, V> map) => (this.map, index) = (map, -1);

            public KeyValuePair<K, V> Current => new KeyValuePair<K, V>(map.Keys[index], map.Values[index]);
            object IEnumerator.Current => Current;
            public bool MoveNext() => ++index < map.Count;
            public void Reset() => index = -1;
            public void Dispose() { }
        }
    }
}
