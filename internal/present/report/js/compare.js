const compareLink = () => null;
